/* Frames as CSV: a row for each camera that is in the world. */
#include <inttypes.h>

#include "frames.h"

static bool begin(struct bake *bake) {
    fputs(bake->applied ? "frame,time,camera,x,y,z,qx,qy,qz,qw,fov"
                        : "frame,time,camera,forward,right,up,pitch,yaw,roll,lens",
          bake->file);
    fputs(bake->input->def.rumble ? ",low,high\n" : "\n", bake->file);
    return true;
}

/* A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. One
 * that expects semicolons or tabs overlooks these quotes, so a cell may start inside a name too. */
static void put_name(FILE *file, const char *name) {
    bool quoted = strpbrk(name, ",;\"\t\r\n"), starts_cell = true;
    if (quoted) putc('"', file);
    if (strspn(name, "\t\r\n")) putc('\'', file);
    for (; *name; starts_cell = strchr(";\t\r\n", *name++)) {
        if (starts_cell && strspn(name + strspn(name, " \""), "=+-@")) putc('\'', file);
        if (*name == '"') putc('"', file);
        putc(*name, file);
    }
    if (quoted) putc('"', file);
}

/* Nine digits bring any float back to its bits, and seventeen any double. */
static bool write_rows(struct bake *bake, const struct frame *frame) {
    FILE *file = bake->file;
    char start[64];
    snprintf(start, sizeof start, "%" PRIu64 ",%.*g,", frame->number,
             frame->time < 1000ll * SHD_SECOND ? 13 : 17, shd_time_to_seconds(frame->time));
    for (uint32_t i = 0; i < bake->input->info.camera_count; i++) {
        if (!is_present(frame->cameras[i])) continue;
        fputs(start, file);
        put_name(file, shd_scene_camera_name(bake->input->scene, i));
        if (bake->applied) {
            const shd_view *view = &frame->views[i];
            const double *p = view->position;
            const float *q = view->rotation;
            fprintf(file, ",%.17g,%.17g,%.17g,%.9g,%.9g,%.9g,%.9g,%.9g", p[0], p[1], p[2], q[0],
                    q[1], q[2], q[3], fov_or_zoom(bake, view));
        } else {
            const shd_pose *pose = &frame->poses[i];
            fprintf(file, ",%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g", pose->forward, pose->right,
                    pose->up, pose->pitch, pose->yaw, pose->roll, pose->lens);
        }
        if (frame->rumble) fprintf(file, ",%.9g,%.9g", frame->rumble[i].low, frame->rumble[i].high);
        putc('\n', file);
    }
    return true;
}

const struct format csv_format = {".csv", begin, write_rows, NULL, false};
