/* Cinemachine's NoiseSettings assets. */
#ifndef SHUDDER_CINEMACHINE_H
#define SHUDDER_CINEMACHINE_H

#include "oscillators.h"

/* `name` gets the asset's own name, or is left empty. */
shd_status read_noise_settings(const char *text, size_t size, char name[SHD_MAX_NAME + 1],
                               struct engine_shake *shake, struct error *error);

#endif
