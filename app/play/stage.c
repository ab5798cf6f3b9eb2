#include "stage.h"

#include "level_player.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

// All zero while it is missing.
static struct stat look_at(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? file : (struct stat){0};
}

static bool same_version(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static bool open_at(stage *st, const demo *which, const entrance *way_in) {
    carom_level *level = NULL;
    if (which == &level_demo) {
        st->loaded = look_at(st->path);
        level = choice_load(st->choice, st->path, false);
        if (!level) {
            return false;
        }
    }
    session *next = session_new(which, &(level_setup){level, *way_in});
    if (!next) {
        carom_level_free(level);
        return false;
    }
    stage_close(st);
    st->session = next;
    st->level = level;
    return true;
}

bool stage_open(stage *st, const demo *which) {
    return open_at(st, which, &(entrance){.top_down = st->top_down});
}

bool stage_reload(stage *st) {
    entrance here = level_player_whereabouts(&st->session->game);
    return open_at(st, &level_demo, &here);
}

bool stage_was_saved(stage *st) {
    if (!st->level) {
        return false;
    }
    struct stat before = st->seen;
    st->seen = look_at(st->path);
    return same_version(&st->seen, &before) && !same_version(&st->seen, &st->loaded);
}

const char *stage_title(const stage *st) {
    return st->level ? file_name(st->path) : st->session->demo->name;
}

void stage_close(stage *st) {
    session_free(st->session);
    carom_level_free(st->level);
    st->session = NULL;
    st->level = NULL;
}
