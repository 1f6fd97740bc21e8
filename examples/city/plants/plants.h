#pragma once
#include "../valley.h"

void sow(Valley *v);
void pass_plants(Valley *v);
void strike_lightning(Valley *v);
float forest_cover(const Valley *v);
