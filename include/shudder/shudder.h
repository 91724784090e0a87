/* Shudder shakes crowds of cameras, with the same bits on every machine. base.h states the rules
 * that every call follows. */
#ifndef SHUDDER_SHUDDER_H
#define SHUDDER_SHUDDER_H

#include "aim.h"
#include "base.h"
#include "camera.h"
#include "event.h"
#include "mixer.h"
#include "play.h"
#include "pose.h"
#include "readout.h"
#include "recording.h"
#include "shake.h"
#include "snapshot.h"
#include "source.h"
#include "world.h"

#endif
