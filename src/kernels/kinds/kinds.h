/* The table of layer kinds. A new kind is a file in this folder and a row here. */
#ifndef SHDI_KERNELS_KINDS_KINDS_H
#define SHDI_KERNELS_KINDS_KINDS_H

#include "kernels/kinds/curve.h"
#include "kernels/kinds/jitter.h"
#include "kernels/kinds/kick.h"
#include "kernels/kinds/noise.h"
#include "kernels/kinds/response.h"
#include "kernels/kinds/settle.h"
#include "kernels/kinds/stride.h"
#include "kernels/kinds/wave.h"
#include "kernels/variation.h"

static const struct layer_kind *const layer_kinds[] = {
    [SHD_KIND_NOISE] = &noise_kind,       [SHD_KIND_KICK] = &kick_kind,
    [SHD_KIND_SETTLE] = &settle_kind,     [SHD_KIND_WAVE] = &wave_kind,
    [SHD_KIND_CURVE] = &curve_kind,       [SHD_KIND_STRIDE] = &stride_kind,
    [SHD_KIND_RESPONSE] = &response_kind, [SHD_KIND_JITTER] = &jitter_kind,
};

static const struct layer_kind *own_kind(const struct layer_plan *layer) {
    return layer_kinds[layer->def->kind];
}

#endif
