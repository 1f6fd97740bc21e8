#pragma once
#include "../valley.h"

void route_water(Valley *v);
void pass_water(Valley *v);
void erode(Valley *v);
int count_lakes(const Valley *v);
