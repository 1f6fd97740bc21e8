/* Calls step() as often as the first argument says, and then meets the fate that the second names. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "optweave.h"

static volatile long steps;

__attribute__((noinline)) void step(void) { steps++; }

__attribute__((noinline)) void call_library(const char *path, const char *name) {
  void *library = dlopen(path, RTLD_NOW);
  ((void (*)(void))dlsym(library, name))();
  dlclose(library);
}

__attribute__((noinline)) void meet(const char *fate, char *program) {
  if (!strcmp(fate, "kill")) raise(SIGKILL);
  if (!strcmp(fate, "crash")) raise(SIGSEGV);
  if (!strcmp(fate, "hang")) {
    sem_t never;
    sem_init(&never, 0, 0);
    ualarm(300000, 0);
    sem_wait(&never);
  }
  if (!strcmp(fate, "exit")) exit(3);
  if (!strcmp(fate, "exec")) execl(program, program, "7", "return", NULL);
  if (!strcmp(fate, "fork")) {
    if (fork() == 0) step(), _exit(0);
    wait(NULL);
    step(), step();
  }
  if (!strcmp(fate, "load")) call_library("./first.so", "first"), call_library("./second.so", "second");
}

int main(int count, char **words) {
  (void)count;
  for (int file = 3; file < 100; file++) close(file);
  int own = open("own", O_WRONLY | O_CREAT | O_TRUNC, 0666);
  optweave_metadata_number("steps", atof(words[1]));
  optweave_metadata_text("fate", words[2]);
  optweave_phase_begin("stepping");
  errno = EDOM;
  for (long left = atol(words[1]); left > 0; left--) step();
  int error = errno;
  optweave_phase_end("stepping");
  optweave_phase_end("never begun");
  printf("%ld %d %ld\n", steps, error == EDOM, (long)lseek(own, 0, SEEK_END));
  fflush(stdout);
  meet(words[2], words[0]);
  return 0;
}
