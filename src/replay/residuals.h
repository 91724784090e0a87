/* One number of a record, stored as the residual of a prediction from its own past. All arithmetic
 * is on integers that wrap, so it loses nothing and is the same on every machine. */
#ifndef SHDI_RESIDUALS_H
#define SHDI_RESIDUALS_H

#include "replay/bits.h"

/* A float's bits as a signed integer that rises and falls with it, so that a smooth curve stays
 * one. Each of these undoes itself. */
static inline uint64_t ordered_64(uint64_t bits) { return bits ^ (0 - (bits >> 63)) >> 1; }
static inline uint32_t ordered_32(uint32_t bits) { return bits ^ (0 - (bits >> 31)) >> 1; }

/* Ways to predict how a number changes. */
enum predictor {
    PREDICT_STILL,
    PREDICT_LINE,     /* as it did last time */
    PREDICT_PARABOLA, /* and that change goes on changing as it did */
    PREDICT_TWIN,     /* as the camera's latest position did, whichever command gave that */
    PREDICTORS
};

struct predictions {
    uint64_t change[PREDICTORS];
};

/* `latest`, `earlier` and `earliest` are the number's last three values. */
static inline struct predictions predict(uint64_t latest, uint64_t earlier, uint64_t earliest,
                                         uint64_t twin) {
    uint64_t line = latest - earlier;
    return (struct predictions){{0, line, 2 * line - (earlier - earliest), twin}};
}

/* What both ends remember of how a number was last stored. */
struct number_model {
    uint8_t predictor; /* the one that would have done best */
    uint8_t length;    /* of the residual, in bits */
    uint8_t shift;     /* how many low bits of the residual were left out as 0 */
};

/* Scores carry the predictor in their low bits, so that the simpler one wins a tie. */
static inline void learn(struct number_model *model, const struct predictions *predictions,
                         uint64_t change) {
    uint64_t best = UINT64_MAX;
    for (uint32_t p = 0; p < PREDICTORS; p++) {
        uint64_t score = zigzag(change - predictions->change[p]) << 2 | p;
        best = MIN(best, score);
    }
    model->predictor = (uint8_t)(best & 3);
}

/* A double that came from floats has residuals that end in many zeros. The shift follows them, but
 * rises only when that saves more than it costs to say. */
static inline uint64_t put_shift(struct bit_writer *writer, struct number_model *model,
                                 uint64_t residual) {
    enum { WORTH_SAYING = 6 };
    uint32_t zeros = residual ? lowest_bit(residual) : model->shift;
    if (zeros - model->shift < WORTH_SAYING) {
        put_bits(writer, 0, 1);
    } else {
        model->shift = (uint8_t)(zeros - (zeros > 0));
        put_bits(writer, (uint64_t)model->shift << 1 | 1, 7);
    }
    uint64_t sign = 0 - (residual >> 63);
    return (residual ^ sign) >> model->shift ^ sign;
}

enum { MOST_BITS_A_NUMBER = 7 + 15 + 63 };

static inline void put_change(struct bit_writer *writer, struct number_model *model, bool is_wide,
                              const struct predictions *predictions, uint64_t change) {
    uint64_t residual = change - predictions->change[model->predictor];
    if (is_wide) residual = put_shift(writer, model, residual);
    uint64_t code = zigzag(residual);
    uint32_t length = bit_length(code);
    put_gamma(writer, (uint32_t)zigzag((uint64_t)length - model->length) + 1);
    uint32_t below_highest = length - (length > 0);
    put_long_bits(writer, low_bits(code, below_highest), below_highest);
    model->length = (uint8_t)length;
    learn(model, predictions, change);
}

/* Any bits give some number, which the world then checks as it would a host's. */
static inline uint64_t get_change(struct bit_reader *reader, struct number_model *model,
                                  bool is_wide, const struct predictions *predictions) {
    if (is_wide && get_bits(reader, 1)) model->shift = (uint8_t)get_bits(reader, 6);
    uint64_t stated = model->length + unzigzag(get_gamma(reader) - 1);
    uint32_t length = (uint32_t)MIN(stated, 64);
    uint32_t below_highest = length - (length > 0);
    uint64_t code = (uint64_t)(length > 0) << below_highest | get_long_bits(reader, below_highest);
    uint64_t change = (unzigzag(code) << model->shift) + predictions->change[model->predictor];
    model->length = (uint8_t)length;
    learn(model, predictions, change);
    return change;
}

#endif
