/* Runs the system's C compiler on generated text, and loads what it makes. No shell is involved,
 * and all files, the compiler's own too, are in a private folder that is gone afterwards. */
#include "rule/compile/toolchain.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/scratch.h"
#include "bind/guard.h"

#ifndef __GLIBC__
extern char **environ;
#endif

enum { PATH_SIZE = 1024, PATIENCE_SECONDS = 30 };

static const char *const FLAGS[] = {
    "-O2",
    "-fPIC",
    "-shared",
    "-pipe",
    "-w",
    "-ffp-contract=off",
    "-fno-ivopts", /* its extra counters spill, and each stamp then holds up the next load */
    "-fno-tree-slp-vectorize", /* its wide loads wait for the stores of a value's two words */
    "-fno-math-errno",
    "-fno-stack-protector",
    "-fno-asynchronous-unwind-tables",
#ifdef __APPLE__
    "-undefined",
    "dynamic_lookup",
#else
    "-nostdlib",
#endif
};

/* It lives in scratch memory, so that any failure ends the compiler and removes the folder. */
typedef struct Job {
  char folder[PATH_SIZE]; /* empty until it exists */
  char source[PATH_SIZE + 16], output[PATH_SIZE + 16], setting[PATH_SIZE + 16];
  pid_t child; /* leads a process group; 0 when none runs */
} Job;

static void end_job(void *object) {
  Job *job = object;
  if (job->child) {
    kill(-job->child, SIGKILL);
    while (waitpid(job->child, NULL, 0) < 0 && errno == EINTR) continue;
  }
  DIR *folder = *job->folder ? opendir(job->folder) : NULL;
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));)
    unlinkat(dirfd(folder), entry->d_name, 0);
  closedir(folder);
  rmdir(job->folder);
}

static bool write_source(Job *job, const char *text) {
  const char *parent = getenv("TMPDIR");
  if (!parent || *parent != '/' || strlen(parent) > PATH_SIZE / 2) parent = "/tmp";
  char name[PATH_SIZE];
  snprintf(name, sizeof name, "%s/cgi-XXXXXX", parent);
  if (!mkdtemp(name)) return false;
  memcpy(job->folder, name, sizeof name);
  snprintf(job->source, sizeof job->source, "%s/rule.c", name);
  snprintf(job->output, sizeof job->output, "%s/rule.so", name);
  snprintf(job->setting, sizeof job->setting, "TMPDIR=%s", name);
  FILE *file = fopen(job->source, "w");
  if (!file) return false;
  bool written = fputs(text, file) >= 0;
  return fclose(file) == 0 && written;
}

static void add_word(Buffer *words, const char *word) { *BUFFER_ADD(words, const char *) = word; }

/* $CC may have several words, as in "ccache gcc -O3". Its options come after ours, and so prevail.
 */
static char **command_of(Engine *engine, const Job *job) {
  Buffer *text = scratch_buffer(engine), *words = scratch_buffer(engine);
  const char *setting = getenv("CC");
  buffer_print(text, "%s", setting ? setting : "");
  buffer_text(text);
  char *rest = NULL, *word = strtok_r((char *)text->data, " \t", &rest);
  for (; word && *word != '-'; word = strtok_r(NULL, " \t", &rest)) add_word(words, word);
  if (words->size == 0) add_word(words, "cc");
  for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) add_word(words, FLAGS[i]);
  for (; word; word = strtok_r(NULL, " \t", &rest)) add_word(words, word);
  add_word(words, "-o");
  add_word(words, job->output);
  add_word(words, job->source);
  add_word(words, NULL);
  return BUFFER_ITEMS(words, char *);
}

static char **environment_of(Engine *engine, const Job *job) {
  Buffer *settings = scratch_buffer(engine);
  for (char **setting = environ; setting && *setting; setting++)
    if (strncmp(*setting, "TMPDIR=", 7) != 0) add_word(settings, *setting);
  add_word(settings, job->setting);
  add_word(settings, NULL);
  return BUFFER_ITEMS(settings, char *);
}

/* Returns an errno. */
static int start(Job *job, char **command, char **environment) {
  posix_spawn_file_actions_t streams;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&streams);
  posix_spawnattr_init(&attributes);
  for (int stream = 0; stream < 3; stream++)
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  int error = posix_spawnp(&child, command[0], &streams, &attributes, command, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  job->child = error ? 0 : child;
  return error;
}

/* Where SIGCHLD is ignored there is no status, and loading the output tells. */
static bool succeeds(Engine *engine, Job *job) {
  double deadline = engine_clock() + (double)PATIENCE_SECONDS;
  int status = 0;
  while (waitpid(job->child, &status, WNOHANG) == 0) {
    engine_poll(engine);
    if (engine_clock() > deadline) return false;
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
  job->child = 0;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static int refuse(lua_State *L, const char *format, const char *first, const char *second) {
  lua_pushnil(L);
  lua_pushfstring(L, format, first, second);
  return 2;
}

typedef struct Library {
  void *handle;
  Code *const *code;
} Library;

static int unload(lua_State *L) {
  Library *library = lua_touserdata(L, 1);
  if (library->handle) dlclose(library->handle);
  *library = (Library){0};
  return 0;
}

static Library *push_library(lua_State *L) {
  Library *library = lua_newuserdatauv(L, sizeof *library, 0);
  *library = (Library){0};
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, unload);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  return library;
}

Code *const *toolchain_code(lua_State *L, int index) {
  return ((const Library *)lua_touserdata(L, index))->code;
}

static int build_library(lua_State *L) {
  Engine *engine = &session_enter(L)->engine;
  Job *job = scratch_new(engine, sizeof *job, end_job);
  if (!write_source(job, luaL_checkstring(L, 1)))
    return refuse(L, "%s cannot be written (%s); set TMPDIR", "a temporary file", strerror(errno));
  char **command = command_of(engine, job);
  int error = start(job, command, environment_of(engine, job));
  if (error)
    return refuse(L, "the C compiler '%s' cannot be run (%s); install one, or set CC", command[0],
                  strerror(error));
  if (!succeeds(engine, job))
    return refuse(L, "the C compiler '%s' %s", command[0],
                  job->child ? "took too long" : "failed; set CC to gcc or clang");
  Library *library = push_library(L);
  library->handle = dlopen(job->output, RTLD_NOW | RTLD_LOCAL);
  if (library->handle) library->code = dlsym(library->handle, "cgi_rule_code");
  if (library->code) return 1;
  return refuse(L, "what '%s' made cannot be loaded (%s); see to CC and TMPDIR", command[0],
                dlerror());
}

BINDINGS(toolchain) {
  static const Binding FUNCTIONS[] = {{"build_library", build_library, GUARD_SCRATCH},
                                      {NULL, NULL, GUARD_NONE}};
  session_bind(session, FUNCTIONS);
}
