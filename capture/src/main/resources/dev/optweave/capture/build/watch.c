/* Preloaded into every process of a wrapped build. In a process that may be a compiler driver, it
 * asks `optweave build` what to do before main runs. Working inside the compiler, and not at the
 * exec that starts it, makes it independent of how a build tool starts programs.
 *
 * Both sides send lists: a count and then that many strings, each ended by a zero byte. Where
 * nobody answers, as on another node, the compiler runs as it was called. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOCKET_VARIABLE "OPTWEAVE_BUILD_SOCKET"

/* A coarse test that spares most processes the round trip. The other side decides. */
static int may_be_compiler(const char *name) {
  static const char *const parts[] = {"cc", "++", "lang", "fortran", "icx", "icpx", "ifx", "nvc"};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    if (strstr(name, parts[i])) return 1;
  return 0;
}

static int connect_to(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path) return -1;
  strcpy(address.sun_path, path);
  int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (peer >= 0 && connect(peer, (struct sockaddr *)&address, sizeof address) != 0) {
    close(peer);
    return -1;
  }
  return peer;
}

static void send_string(int peer, const char *text) {
  for (size_t left = strlen(text) + 1; left > 0;) {
    ssize_t sent = send(peer, text, left, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return;
    text += sent;
    left -= (size_t)sent;
  }
}

static void send_number(int peer, int number) {
  char text[16];
  snprintf(text, sizeof text, "%d", number);
  send_string(peer, text);
}

static char *receive_string(FILE *from) {
  char *text = NULL;
  size_t capacity = 0;
  ssize_t length = getdelim(&text, &capacity, '\0', from);
  return length > 0 && text[length - 1] == '\0' ? text : NULL;
}

/* Null at the end. Nothing is freed, as the process is short-lived. */
static char **receive_list(FILE *from) {
  char *text = receive_string(from);
  size_t count = text ? strtoul(text, NULL, 10) : 0;
  char **list = count ? calloc(count + 1, sizeof *list) : NULL;
  for (size_t i = 0; list && i < count; i++)
    if (!(list[i] = receive_string(from))) return NULL;
  return list;
}

/* The additions go last, where they prevail, but before a "--". */
static char **with_additions(int argc, char **argv, char **additions) {
  int added = 0, split = 1;
  while (additions[added]) added++;
  while (split < argc && strcmp(argv[split], "--") != 0) split++;
  char **all = calloc((size_t)(argc + added + 1), sizeof *all);
  if (!all) return argv;
  memcpy(all, argv, (size_t)split * sizeof *all);
  memcpy(all + split, additions, (size_t)added * sizeof *all);
  memcpy(all + split + added, argv + split, (size_t)(argc - split) * sizeof *all);
  return all;
}

static int redirect(const char *log) {
  int in = open("/dev/null", O_RDONLY | O_CLOEXEC);
  int out = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  return dup2(in, 0) >= 0 && dup2(out, 1) >= 0 && dup2(out, 2) >= 0;
}

/* The wait status, or -1. With a log, the user's streams are left alone. */
static int run(const char *program, char **arguments, const char *log) {
  signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    unsetenv(SOCKET_VARIABLE); /* What the driver starts is part of the same call. */
    if (!log || redirect(log)) execv(program, arguments);
    perror(program);
    _exit(127);
  }
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

static void exit_as(int status) {
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  _exit(128 + WTERMSIG(status));
}

/* Returns unless the compiler has run in a child. */
static void obey(int peer, const char *program, int argc, char **argv) {
  FILE *from = fdopen(peer, "r");
  if (!from) return;
  int compiled = -1;
  for (char **order; (order = receive_list(from));) {
    int status = 0;
    if (strcmp(order[0], "set") == 0)
      setenv(order[1], order[2], 1);
    else if (strcmp(order[0], "aside") == 0)
      status = run(program, order + 2, order[1]);
    else
      status = compiled = run(program, with_additions(argc, argv, order + 1), NULL);
    send_number(peer, status);
  }
  fclose(from);
  if (compiled != -1) exit_as(compiled);
}

static void send_variable(int peer, const char *name) {
  const char *value = getenv(name);
  send_string(peer, value ? value : "");
}

/* glibc passes main's arguments to constructors. */
__attribute__((constructor)) static void watch(int argc, char **argv) {
  const char *socket_path = getenv(SOCKET_VARIABLE);
  const char *program = (const char *)getauxval(AT_EXECFN);
  char executable[PATH_MAX] = "", folder[PATH_MAX];
  if (!socket_path || !program || argc < 2) return;
  if (readlink("/proc/self/exe", executable, sizeof executable - 1) <= 0) return;
  const char *name = basename(executable);
  /* sccache would hand the call to a server, and has no variable that turns it off. */
  if (strcmp(name, "sccache") == 0 && argv[1][0] != '-') execvp(argv[1], argv + 1);
  if (!may_be_compiler(name) || !getcwd(folder, sizeof folder)) return;
  int peer = connect_to(socket_path);
  if (peer < 0) return;
  send_number(peer, argc + 5);
  send_string(peer, executable);
  send_string(peer, program);
  send_string(peer, folder);
  send_variable(peer, "LD_PRELOAD");
  send_variable(peer, "LIBRARY_PATH");
  for (int i = 0; i < argc; i++) send_string(peer, argv[i]);
  obey(peer, program, argc, argv);
}
