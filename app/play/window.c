// The window, its keys and its mouse. Cairo draws each frame at the window's true resolution.
#include "controls.h"
#include "play.h"

#include <SDL.h>

#include <string.h>

#define SHORTEST_FRAME (1.0 / 125) // in seconds, for displays that do not pace us

// By place on the keyboard, so that WASD is the same four keys on every layout.
static const struct {
    SDL_Scancode place;
    unsigned key;
} demo_keys[] = {
    {SDL_SCANCODE_LEFT, KEY_LEFT},    {SDL_SCANCODE_A, KEY_LEFT},
    {SDL_SCANCODE_RIGHT, KEY_RIGHT},  {SDL_SCANCODE_D, KEY_RIGHT},
    {SDL_SCANCODE_UP, KEY_UP},        {SDL_SCANCODE_W, KEY_UP},
    {SDL_SCANCODE_DOWN, KEY_DOWN},    {SDL_SCANCODE_S, KEY_DOWN},
    {SDL_SCANCODE_LSHIFT, KEY_SHIFT}, {SDL_SCANCODE_RSHIFT, KEY_SHIFT},
    {SDL_SCANCODE_LCTRL, KEY_CTRL},   {SDL_SCANCODE_RCTRL, KEY_CTRL},
    {SDL_SCANCODE_1, KEY_1},          {SDL_SCANCODE_2, KEY_2},
    {SDL_SCANCODE_3, KEY_3},          {SDL_SCANCODE_4, KEY_4},
    {SDL_SCANCODE_SPACE, KEY_SPACE},
};

// By letter, as the panel names them.
static const struct {
    SDL_Keycode letter;
    order order;
} order_keys[] = {
    {SDLK_p, ORDER_PAUSE},   {SDLK_n, ORDER_STEP},        {SDLK_m, ORDER_SLOW},
    {SDLK_o, ORDER_OVERLAY}, {SDLK_RETURN, ORDER_REPLAY}, {SDLK_r, ORDER_RESTART},
    {SDLK_TAB, ORDER_NEXT},  {SDLK_f, ORDER_PLAY_ITSELF},
};

typedef struct window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Rect place; // of the picture, in the window's pixels
    double density; // pixels to one of the mouse's units
} window;

bool display_open(void) {
#ifdef __linux__
    // SDL would go on to take over the machine's own console, even from a remote shell.
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        !SDL_getenv("SDL_VIDEODRIVER")) {
        return false;
    }
#endif
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver(); // these two show nothing to anyone
        if (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) {
            return true;
        }
    }
    SDL_Quit();
    return false;
}

static unsigned mouse_keys(Uint32 buttons) {
    return (buttons & SDL_BUTTON_LMASK ? MOUSE_LEFT : 0U) |
           (buttons & SDL_BUTTON_RMASK ? MOUSE_RIGHT : 0U);
}

static void key_down(controls *c, const SDL_KeyboardEvent *event) {
    for (size_t i = 0; i < LENGTH(order_keys); i++) {
        order what = order_keys[i].order;
        if (order_keys[i].letter == event->keysym.sym && (!event->repeat || what == ORDER_STEP)) {
            bool back = what == ORDER_NEXT && event->keysym.mod & KMOD_SHIFT;
            controls_obey(c, back ? ORDER_PREVIOUS : what);
            return;
        }
    }
    for (size_t i = 0; i < LENGTH(demo_keys) && !event->repeat; i++) {
        if (demo_keys[i].place == event->keysym.scancode) {
            controls_press(c, demo_keys[i].key);
        }
    }
}

// Returns false when the user quits.
static bool read_events(const window *w, controls *c) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_KEYDOWN) {
            key_down(c, &event.key);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            controls_press(c, mouse_keys(SDL_BUTTON(event.button.button)));
        }
    }
    int x, y;
    c->held = mouse_keys(SDL_GetMouseState(&x, &y));
    double scale = w->place.w / SCREEN_WIDTH;
    c->mouse =
        (carom_vec){clamped((x * w->density - w->place.x) / scale, 0, STAGE_WIDTH),
                    clamped((y * w->density - w->place.y) / scale - STAGE_TOP, 0, STAGE_HEIGHT)};
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < LENGTH(demo_keys); i++) {
        c->held |= down[demo_keys[i].place] ? demo_keys[i].key : 0;
    }
    c->rewinding = down[SDL_SCANCODE_BACKSPACE];
    return true;
}

static bool fit_to_window(window *w) {
    int width, height, width_in_units;
    if (SDL_GetRendererOutputSize(w->renderer, &width, &height) != 0) {
        return false;
    }
    SDL_GetWindowSize(w->window, &width_in_units, NULL);
    w->density = width / greater(1, width_in_units);
    double scale = greater(0.1, lesser(width / SCREEN_WIDTH, height / SCREEN_HEIGHT));
    SDL_Rect place = {.w = (int)(SCREEN_WIDTH * scale), .h = (int)(SCREEN_HEIGHT * scale)};
    place.x = (width - place.w) / 2;
    place.y = (height - place.h) / 2;
    if (place.w != w->place.w || place.h != w->place.h) {
        if (w->texture) {
            SDL_DestroyTexture(w->texture);
        }
        w->texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGB888,
                                       SDL_TEXTUREACCESS_STREAMING, place.w, place.h);
    }
    w->place = place;
    return w->texture != NULL;
}

static bool show(const window *w, const controls *c) {
    void *pixels;
    int stride;
    if (SDL_LockTexture(w->texture, NULL, &pixels, &stride) != 0) {
        return false;
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24,
                                                                   w->place.w, w->place.h, stride);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, w->place.w / SCREEN_WIDTH, w->place.h / SCREEN_HEIGHT);
    screen_def def = controls_screen(c);
    draw_screen(cairo, c->stage->session, &def);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    SDL_UnlockTexture(w->texture);
    SDL_RenderClear(w->renderer);
    SDL_RenderCopy(w->renderer, w->texture, NULL, &w->place);
    SDL_RenderPresent(w->renderer);
    return true;
}

// Returns false if SDL failed.
static bool run(window *w, stage *st) {
    controls c = controls_start(st);
    double last = seconds_now();
    while (fit_to_window(w)) {
        if (!read_events(w, &c)) {
            return true;
        }
        double now = seconds_now();
        controls_advance(&c, now - last);
        last = now;
        if (!show(w, &c)) {
            break;
        }
        SDL_Delay((Uint32)(1000 * greater(0, now + SHORTEST_FRAME - seconds_now())));
    }
    return false;
}

exit_status play_in_window(stage *st) {
    window w = {0};
    w.window =
        SDL_CreateWindow("Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)SCREEN_WIDTH,
                         (int)SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    w.renderer = w.window ? SDL_CreateRenderer(w.window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    SDL_StopTextInput(); // or an input method takes the letters
    exit_status status = w.renderer && run(&w, st)
                             ? STATUS_OK
                             : complain("cannot show a window: %s; try --headless", SDL_GetError());
    if (w.renderer) {
        SDL_DestroyRenderer(w.renderer); // and its texture
    }
    SDL_Quit();
    return status;
}
