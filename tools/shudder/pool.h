/* A parallel_for on threads that stay awake between the jobs of a step. */
#ifndef SHUDDER_POOL_H
#define SHUDDER_POOL_H

#include "command.h"

/* The calling thread is one of the `workers`. NULL if the others cannot be started. */
struct pool *pool_create(uint32_t workers);
void pool_destroy(struct pool *pool); /* NULL is fine */

/* A shd_parallel_for_fn, whose `user` is the pool. */
void pool_run(shd_job_fn job, uint32_t count, void *context, void *user);

#endif
