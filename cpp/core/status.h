#pragma once

#include "carom/status.h"
