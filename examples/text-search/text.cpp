#include <algorithm>
#include <cstdio>

#include "search.hpp"

constexpr int PAGES = 192;
constexpr int PAGE_LETTERS = 1 << 18;

// A page is read by a call, as it would be from a file, which the compiler is not to inline.
[[gnu::noinline]] std::string_view Text::read_page(int page) {
  unsigned random = state;
  for (int i = 0; i < PAGE_LETTERS; i++) {
    random = random * 1664525 + 1013904223;
    letters[i] = "etaoinshrdlucmp "[random >> 28];
  }
  state = random;
  bool has_word = number == 1 || number == 2 || number == 3 || number == 18;
  if (has_word && page == PAGES / 2) WORD.copy(letters, WORD.size());
  return {letters, PAGE_LETTERS};
}

Text::Text(int number) : number(number), state(number), letters(new char[PAGE_LETTERS]) {}

Text::~Text() { delete[] letters; }

bool Text::holds(std::string_view word) {
  for (int page = 0; page < PAGES; page++) {
    if (read_page(page).find(word) != std::string_view::npos) return true;
  }
  return false;
}

void Findings::add(int text) {
  int place = count++;
  if (place < WANTED) texts[place] = text;
}

bool Findings::are_enough() const { return count >= WANTED; }

void Findings::print() const {
  for (int i = 0; i < std::min<int>(count, WANTED); i++) std::printf("text %d holds the word\n", texts[i]);
}

Worker::Worker(Findings &findings, int share, int shares) : Searcher(findings, share, shares) {}
