// Carom: collision for 2D games that want exact control. This header brings in the whole core.
#ifndef CAROM_H
#define CAROM_H

#include <carom/absolute.h>
#include <carom/area.h>
#include <carom/base.h>
#include <carom/character.h>
#include <carom/clock.h>
#include <carom/collide.h>
#include <carom/compound.h>
#include <carom/correction.h>
#include <carom/draw.h>
#include <carom/impact.h>
#include <carom/index.h>
#include <carom/mask.h>
#include <carom/move.h>
#include <carom/outline.h>
#include <carom/polygon.h>
#include <carom/push.h>
#include <carom/query.h>
#include <carom/sensor.h>
#include <carom/shape.h>
#include <carom/sieve.h>
#include <carom/snapshot.h>
#include <carom/step.h>
#include <carom/tiles.h>
#include <carom/trail.h>
#include <carom/world.h>

#endif
