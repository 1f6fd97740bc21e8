#pragma once
#include "../valley.h"

void raise_land(Valley *v);
void lay_strata(Valley *v);
void weather_rock(Valley *v);

void spread_soil(Valley *v);
void slide(Valley *v);
void soak(Valley *v);
float fertility(const Valley *v, int cell);
