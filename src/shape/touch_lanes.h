// Holds every corner of two hulls against every face, eight floats at a time, to find the one pair
// that doubles need look at. Every path rounds alike, so all give up on the same near ties.
//
// This file has no guard: touch_hulls.c includes it once for each path, after base/lanes.h.

CRM_KERNEL CRM_INLINE const float *CRM_PATH(rough_box)(carom_vec size, float *rows) {
    lanes xs = lanes_mul(lanes_load(&crm_rough_square[8 * CRM_ROUGH_XS]), lanes_all((float)size.x));
    lanes ys = lanes_mul(lanes_load(&crm_rough_square[8 * CRM_ROUGH_YS]), lanes_all((float)size.y));
    lanes normal_xs = lanes_load(&crm_rough_square[8 * CRM_ROUGH_NORMAL_XS]);
    lanes normal_ys = lanes_load(&crm_rough_square[8 * CRM_ROUGH_NORMAL_YS]);
    lanes levels = lanes_add(lanes_mul(xs, normal_xs), lanes_mul(ys, normal_ys));
    lanes_store(&rows[8 * CRM_ROUGH_XS], xs);
    lanes_store(&rows[8 * CRM_ROUGH_YS], ys);
    lanes_store(&rows[8 * CRM_ROUGH_NORMAL_XS], normal_xs);
    lanes_store(&rows[8 * CRM_ROUGH_NORMAL_YS], normal_ys);
    lanes_store(&rows[8 * CRM_ROUGH_LEVELS],
                lanes_add(levels, lanes_load(&crm_rough_square[8 * CRM_ROUGH_LEVELS])));
    return rows;
}

CRM_KERNEL CRM_INLINE lanes CRM_PATH(rough_levels)(lanes xs, lanes ys, float x, float y) {
    return lanes_add(lanes_mul(xs, lanes_all(x)), lanes_mul(ys, lanes_all(y)));
}

// Fills in how far the other form stands before each face of the holder, and returns the most.
CRM_KERNEL CRM_INLINE lanes CRM_PATH(rough_gaps)(rough_pair *pair, const crm_form forms[2],
                                                 const rough_frames *frames, size_t holder,
                                                 bool few) {
    int other_count = forms[holder ^ 1].count;
    size_t pitch = few ? 8 : pair->pitches[holder];
    const float *xs = pair->rows[holder ^ 1];
    const float *ys = xs + (few ? 8 : pair->pitches[holder ^ 1]);
    float cosine = frames->cosines[0];
    float sine = frames->sines[holder];
    bool segment = forms[holder].count == 2;
    float leeway = segment ? pair->doubt * (float)forms[holder].stretch : pair->doubt;
    lanes most = lanes_all(-INFINITY);
    CRM_ROLLED
    for (size_t i = 0; i < pitch; i += 8) {
        const float *faces = pair->rows[holder] + i;
        lanes normal_xs = lanes_load(faces + CRM_ROUGH_NORMAL_XS * pitch);
        lanes normal_ys = lanes_load(faces + CRM_ROUGH_NORMAL_YS * pitch);
        lanes way_xs = CRM_PATH(rough_levels)(normal_xs, normal_ys, cosine, sine);
        lanes way_ys = lanes_sub(lanes_mul(normal_ys, lanes_all(cosine)),
                                 lanes_mul(normal_xs, lanes_all(sine)));
        lanes least = other_count == 2
                          ? lanes_min(lanes_all(0), way_xs)
                          : lanes_min(CRM_PATH(rough_levels)(way_xs, way_ys, xs[0], ys[0]),
                                      CRM_PATH(rough_levels)(way_xs, way_ys, xs[1], ys[1]));
        CRM_ROLLED
        for (ptrdiff_t k = 2; k < other_count; k += 2) {
            least = lanes_min(
                least, lanes_min(CRM_PATH(rough_levels)(way_xs, way_ys, xs[k], ys[k]),
                                 CRM_PATH(rough_levels)(way_xs, way_ys, xs[k + 1], ys[k + 1])));
        }
        lanes start =
            CRM_PATH(rough_levels)(normal_xs, normal_ys, frames->xs[holder], frames->ys[holder]);
        lanes gaps =
            lanes_add(least, lanes_sub(start, lanes_load(faces + CRM_ROUGH_LEVELS * pitch)));
        if (segment) {
            gaps = lanes_mul(gaps, lanes_all(1 / (float)forms[holder].stretch));
        }
        size_t at = holder * CAROM_MAX_VERTICES + i;
        lanes_store(pair->way_xs + at, way_xs);
        lanes_store(pair->way_ys + at, way_ys);
        lanes_store(pair->fronts + at, lanes_add(least, lanes_all(leeway)));
        lanes_store(pair->gaps + at, gaps);
        most = i ? lanes_max(most, gaps) : gaps;
    }
    return most;
}

// False unless one face, and one corner before it, lead the rest by more than the doubt.
CRM_KERNEL CRM_INLINE bool CRM_PATH(find_standoff)(const rough_pair *pair, const crm_form forms[2],
                                                   lanes most, bool few, crm_standoff *standoff) {

    uint64_t faces = 0;
    for (size_t holder = 0; holder < 2; holder++) {
        size_t pitch = few ? 8 : pair->pitches[holder];
        CRM_ROLLED
        for (size_t i = 0; i < pitch; i += 8) {
            size_t at = holder * CAROM_MAX_VERTICES + i;
            lanes at_best = lanes_add(lanes_load(pair->gaps + at), lanes_all(pair->doubt));
            faces |= (uint64_t)lanes_bits(lanes_less(most, at_best)) << at;
        }
    }
    if (CRM_UNLIKELY(!is_one_bit(faces))) {
        return false;
    }
    size_t face = (size_t)crm_lowest_bit(faces);
    size_t other = face / CAROM_MAX_VERTICES ^ 1;
    size_t pitch = few ? 8 : pair->pitches[other];
    lanes front = lanes_all(pair->fronts[face]);
    const float *rows = face & CAROM_MAX_VERTICES ? pair->rows[0] : pair->rows[1];
    uint64_t corners = 0;
    CRM_ROLLED
    for (size_t i = 0; i < pitch; i += 8) {
        const float *xs = rows + i;
        lanes levels = CRM_PATH(rough_levels)(lanes_load(xs), lanes_load(xs + pitch),
                                              pair->way_xs[face], pair->way_ys[face]);
        corners |= (uint64_t)lanes_bits(lanes_less(levels, front)) << i;
    }
    if (CRM_UNLIKELY(!is_one_bit(corners & (((uint64_t)1 << forms[other].count) - 1)))) {
        return false;
    }
    *standoff =
        (crm_standoff){other ^ 1, face % CAROM_MAX_VERTICES, (size_t)crm_lowest_bit(corners)};
    return true;
}

// As crm_touch_forms, but it may stop as soon as it knows enough. `few` is for eight corners each.
CRM_KERNEL CRM_INLINE int CRM_PATH(touch_sized_forms)(const crm_form forms[2], double limit,
                                                      touch_wish wish, bool few, crm_touch *touch) {
    rough_frames frames;
    rough_frames_of(forms, &frames);
    _Alignas(32) float own_rows[2][8 * CRM_ROUGH_ROWS];
    double doubt = rough_doubt(forms);
    rough_pair pair;
    pair.doubt = (float)doubt;
    for (size_t i = 0; i < 2; i++) {
        pair.rows[i] =
            forms[i].rough ? forms[i].rough : CRM_PATH(rough_box)(forms[i].size, own_rows[i]);
        pair.pitches[i] = crm_rough_pitch(forms[i].count);
    }
    lanes most = lanes_most(lanes_max(CRM_PATH(rough_gaps)(&pair, forms, &frames, 0, few),
                                      CRM_PATH(rough_gaps)(&pair, forms, &frames, 1, few)));

    double radius = forms[0].radius + forms[1].radius;
    _Alignas(32) float widest[8];
    lanes_store(widest, most);
    if (wish != WISH_ALL && gap_is_plain(widest[0], doubt, radius, limit, wish, touch)) {
        return 0;
    }
    crm_standoff standoff;
    if (!CRM_PATH(find_standoff)(&pair, forms, most, few, &standoff)) {
        return gap_is_plain(widest[0], doubt, radius, limit, wish, touch) ? 0 : -1;
    }
    crm_touch_at_corner(forms, standoff, radius + limit > -CAROM_SLOP, touch);
    return (int)standoff.holder;
}

CRM_KERNEL CRM_NOINLINE static int CRM_PATH(touch_any_forms)(const crm_form forms[2], double limit,
                                                             touch_wish wish, crm_touch *touch) {
    return forms[0].count <= 8 && forms[1].count <= 8
               ? CRM_PATH(touch_sized_forms)(forms, limit, wish, true, touch)
               : CRM_PATH(touch_sized_forms)(forms, limit, wish, false, touch);
}

CRM_KERNEL CRM_NOINLINE static void CRM_PATH(touch_hulls)(const carom_shape *a,
                                                          const carom_shape *b, double limit,
                                                          touch_wish wish, crm_touch *touch) {
    crm_form forms[2];
    crm_form_of(a, &forms[0]);
    crm_form_of(b, &forms[1]);
    if (CRM_UNLIKELY(CRM_PATH(touch_any_forms)(forms, limit, wish, touch) < 0)) {
        crm_touch_by_sum(a, b, limit, touch);
    }
}

// The same for a contact of the usual sizes, with all in registers.
CRM_KERNEL CRM_NOINLINE static carom_penetration CRM_PATH(hulls_contact)(const carom_shape *a,
                                                                         const carom_shape *b) {
    crm_form forms[2];
    crm_form_of(a, &forms[0]);
    crm_form_of(b, &forms[1]);
    crm_touch touch;
    crm_touch general;
    if (forms[0].count > 8 || forms[1].count > 8) {
        CRM_PATH(touch_hulls)(a, b, -CAROM_SLOP, WISH_WITHIN, &general);
    } else if (CRM_UNLIKELY(
                   CRM_PATH(touch_sized_forms)(forms, -CAROM_SLOP, WISH_ALL, true, &touch) < 0)) {
        crm_touch_by_sum(a, b, -CAROM_SLOP, &general);
    } else {
        return crm_penetration_of(&touch);
    }
    return crm_penetration_of(&general);
}
