// Looks through some texts for the first few that hold a word.
#pragma once

#include <array>
#include <atomic>
#include <string_view>
#include <thread>

constexpr std::string_view WORD = "heliotrope";
constexpr int TEXTS = 20;
constexpr int WANTED = 3;
constexpr int WORKERS = 3;

// Stands for a file. Its pages are made up as they are read.
class Text {
 public:
  explicit Text(int number);
  ~Text();
  bool holds(std::string_view word);

 private:
  std::string_view read_page(int page);

  int number;
  unsigned state;
  char *letters;
};

// The texts that hold the word. Any thread may use it.
class Findings {
 public:
  void add(int text);
  bool are_enough() const;
  void print() const;

 private:
  std::array<int, WANTED> texts{};
  std::atomic<int> count{0};
};

// Has one of several equal shares of the texts.
class Searcher {
 public:
  Searcher(Findings &findings, int share, int shares) : findings(findings), share(share), shares(shares) {}
  void search();

 protected:
  Findings &findings;
  int share, shares;
};

// Searches on a thread of its own.
class Worker : public Searcher {
 public:
  Worker(Findings &findings, int share, int shares);
  std::thread start() { return std::thread(&Worker::search, this); }
};
