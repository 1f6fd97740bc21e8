#pragma once
#include "../valley.h"

const char *season_name(int day);
float season_warmth(int day);
float sun_height(int day);

void gather_clouds(Valley *v);
void blow(Valley *v);
void pass_weather(Valley *v);
