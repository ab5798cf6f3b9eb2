// Judges what characters do, and what platforms do to them, by the audit's plain geometry.
#ifndef APP_AUDIT_CHARACTERS_H
#define APP_AUDIT_CHARACTERS_H

#include "audit.h"

verdict audit_walk(const obstacles *all, const move_record *move);

// The record's `start` is the shape that was asked for, where it should stand.
verdict audit_reshape(const obstacles *all, const move_record *move, bool taken);

// `platform` is among the obstacles, and stands where its push of the record's `delta` has ended.
// The record's hits are those that the push reported for this character.
verdict audit_push(const obstacles *all, const move_record *move, const obstacle *platform,
                   bool crushed);

#endif
