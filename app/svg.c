#include "svg.h"

#include "vec.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

// In pixels.
#define LONGER_SIDE 1600.0
#define LEAST_WIDTH 800.0 // room for the caption
#define LEAST_HEIGHT 100.0
#define CAPTION_HEIGHT 36.0

#define REPLACEMENT 0xFFFDU

struct svg {
    FILE *file;
    iconv_t decoder;
    carom_canvas canvas;
};

// Takes one character off the text, or one byte if that is not UTF-8.
static uint32_t next_character(iconv_t decoder, char **text, size_t *size) {
    unsigned char code[4];
    char *out = (char *)code;
    size_t room = sizeof code;
    iconv(decoder, text, size, &out, &room);
    if (room > 0) {
        ++*text;
        --*size;
        return REPLACEMENT;
    }
    return (uint32_t)code[1] << 16 | (uint32_t)code[2] << 8 | code[3];
}

static void write_text(const svg *picture, const char *text) {
    char *rest = (char *)text; // iconv only reads it
    for (size_t size = strlen(text); size > 0;) {
        uint32_t code = next_character(picture->decoder, &rest, &size);
        if (code < ' ' || code == 0xFFFE || code == 0xFFFF) {
            code = REPLACEMENT;
        }
        if (code > '~' || strchr("<>&\"'", (int)code)) {
            fprintf(picture->file, "&#%u;", (unsigned)code);
        } else {
            fputc((int)code, picture->file);
        }
    }
}

static void end_mark(FILE *file, carom_color color, bool filled) {
    fprintf(file, " stroke=\"#%02x%02x%02x\"", color.r, color.g, color.b);
    if (filled) {
        fprintf(file, " fill=\"#%02x%02x%02x\"", color.r, color.g, color.b);
    }
    if (color.a < 255) {
        fprintf(file, " opacity=\"%.2f\"", color.a / 255.0);
    }
    fputs("/>\n", file);
}

static void write_points(FILE *file, const char *element, const carom_vec *points, size_t count) {
    fprintf(file, "<%s points=\"", element);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "%s%.2f,%.2f", i ? " " : "", points[i].x, points[i].y);
    }
    fputc('"', file);
}

static void draw_polygon(void *file, const carom_vec *points, size_t count,
                         const carom_style *style) {
    write_points(file, "polygon", points, count);
    end_mark(file, style->color, true);
}

static void draw_line(void *file, const carom_vec *points, size_t count, const carom_style *style) {
    write_points(file, "polyline", points, count);
    end_mark(file, style->color, false);
}

static void draw_circle(void *file, carom_vec center, double radius, const carom_style *style) {
    fprintf(file, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", center.x, center.y, radius);
    end_mark(file, style->color, true);
}

static void write_label(const svg *picture, carom_vec at, int size, const char *text) {
    fprintf(picture->file,
            "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%d\" stroke=\"none\" fill=\"#d8dee9\" "
            "fill-opacity=\"1\">",
            at.x, at.y, size);
    write_text(picture, text);
    fputs("</text>\n", picture->file);
}

// Returns NULL and sets errno if it cannot write.
static svg *start_picture(const char *path, carom_bounds view, const char *caption) {
    iconv_t decoder = iconv_open("UTF-32BE", "UTF-8");
    if ((intptr_t)decoder == -1) {
        return NULL;
    }
    FILE *file = fopen(path, "w");
    if (!file) {
        iconv_close(decoder);
        return NULL;
    }
    carom_vec size = bounds_size(view);
    double zoom = LONGER_SIDE / greater(1, greater(size.x, size.y));
    carom_vec screen = {greater(LEAST_WIDTH, round(size.x * zoom)),
                        greater(LEAST_HEIGHT, round(size.y * zoom))};
    svg *picture = allocate(1, sizeof *picture);
    *picture = (svg){file,
                     decoder,
                     {.camera = carom_camera_fit(view, screen),
                      .polygon = draw_polygon,
                      .line = draw_line,
                      .circle = draw_circle,
                      .user = file}};
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %g %g\" fill=\"none\" "
            "fill-opacity=\"0.25\" stroke-linejoin=\"round\" font-family=\"sans-serif\" "
            "text-anchor=\"middle\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#14171f\" fill-opacity=\"1\"/>\n",
            screen.x, screen.y + CAPTION_HEIGHT);
    write_label(picture, (carom_vec){screen.x / 2, screen.y + CAPTION_HEIGHT * 0.6}, 18, caption);
    // An inner picture cuts off what is drawn past its edge, which would cover the caption.
    fprintf(file, "<svg width=\"%g\" height=\"%g\">\n", screen.x, screen.y);
    return picture;
}

const carom_canvas *svg_canvas(const svg *picture) {
    return &picture->canvas;
}

void svg_label(svg *picture, carom_vec at, const char *text) {
    carom_vec spot = carom_camera_to_screen(picture->canvas.camera, at);
    write_label(picture, (carom_vec){spot.x, spot.y - 4}, 13, text);
}

// Returns false and sets errno if any of it could not be written.
static bool end_picture(svg *picture) {
    fputs("</svg>\n</svg>\n", picture->file);
    bool written = !ferror(picture->file);
    written &= fclose(picture->file) == 0;
    iconv_close(picture->decoder);
    free(picture);
    return written;
}

exit_status svg_write(const char *path, carom_bounds view, const char *caption, svg_artist *draw,
                      void *user) {
    svg *picture = start_picture(path, view, caption);
    bool drawn = picture && draw(picture, user);
    if (!picture || !end_picture(picture)) {
        return complain("cannot write \"%s\": %s", path, strerror(errno));
    }
    return drawn ? STATUS_OK : complain_of_carom();
}
