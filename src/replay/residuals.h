/* One number of a record, stored as the residual of a prediction from its own past. All arithmetic
 * is on its bits as an integer that wraps, so it loses nothing and is the same on every machine.
 * The bits of a float that changes smoothly do so too, until its exponent changes. */
#ifndef SHDI_RESIDUALS_H
#define SHDI_RESIDUALS_H

#include "replay/bits.h"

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
    uint16_t predictor; /* the one that would have done best */
    uint16_t length;    /* of the residual, in bits */
    uint16_t shift;     /* how many low bits of the residual were left out as 0 */
};

/* A score is the size of a residual, with the predictor in its low bits. */
static inline uint64_t score(const struct predictions *predictions, enum predictor predictor,
                             uint64_t change) {
    uint64_t residual = change - predictions->change[predictor];
    return (residual ^ (0 - (residual >> 63))) * PREDICTORS + predictor;
}

/* Only a wide number can have a twin. The simpler predictor wins a tie. */
static inline void learn(struct number_model *model, bool is_wide,
                         const struct predictions *predictions, uint64_t change) {
    uint64_t still = score(predictions, PREDICT_STILL, change);
    uint64_t line = score(predictions, PREDICT_LINE, change);
    uint64_t parabola = score(predictions, PREDICT_PARABOLA, change);
    uint64_t twin = is_wide ? score(predictions, PREDICT_TWIN, change) : UINT64_MAX;
    uint64_t simple = MIN(still, line), other = MIN(parabola, twin);
    model->predictor = (uint16_t)(MIN(simple, other) % PREDICTORS);
}

/* A double that came from floats has residuals that end in many zeros. The shift follows them, but
 * rises only when that saves more than it costs to say. True if it has changed. */
static inline bool follow_zeros(struct number_model *model, uint64_t residual) {
    enum { WORTH_SAYING = 6 };
    if (!residual || lowest_bit(residual) - model->shift < WORTH_SAYING) return false;
    model->shift = (uint16_t)(MAX(lowest_bit(residual), 1) - 1);
    return true;
}

/* A length's change is stored as its zigzag. In a wide number 0 is kept for saying a new shift. */
enum { NEW_SHIFT = 0, MOST_LENGTH_CODE = 2 * 64 + 1, MOST_BITS_A_NUMBER = 2 + 6 + 66 + 64 };

static inline void put_change(struct bit_writer *writer, struct number_model *model, bool is_wide,
                              const struct predictions *predictions, uint64_t change) {
    uint64_t residual = change - predictions->change[model->predictor];
    if (residual) learn(model, is_wide, predictions, change);
    uint64_t code = zigzag(residual);
    if (is_wide) {
        if (follow_zeros(model, residual)) put_rice_and_bits(writer, NEW_SHIFT, model->shift, 6);
        /* The bits that this drops are all copies of the lowest, which is the sign. */
        code = (code >> model->shift & ~(uint64_t)1) | (code & 1);
    }
    uint32_t length = bit_length(code);
    uint32_t length_code = (uint32_t)zigzag((uint64_t)length - model->length) + is_wide;
    put_rice_and_bits(writer, length_code, code, length);
    model->length = (uint16_t)length;
}

/* Any bits give some number, which the world then checks as it would a host's. */
static inline uint64_t get_change(struct bit_reader *reader, struct number_model *model,
                                  bool is_wide, const struct predictions *predictions) {
    uint32_t length_code = get_rice(reader, MOST_LENGTH_CODE);
    if (is_wide && length_code == NEW_SHIFT) {
        model->shift = (uint16_t)get_bits(reader, 6);
        length_code = get_rice(reader, MOST_LENGTH_CODE);
    }
    uint64_t length = model->length + unzigzag(length_code - is_wide);
    model->length = (uint16_t)MIN(length, 64);
    uint64_t residual = unzigzag(get_long_bits(reader, model->length));
    if (is_wide) residual <<= model->shift;
    uint64_t change = residual + predictions->change[model->predictor];
    if (residual) learn(model, is_wide, predictions, change);
    return change;
}

#endif
