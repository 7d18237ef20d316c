/* Handles SIGINT and SIGTERM as SDL 3.2 does, and sends itself a storm of them while it plays the file in the first
 * argument. The handler must never run on a stack of Go's. The second argument is the library to load, and the third says
 * whether the handlers are installed "before" it is loaded, "after" that, or only when it is "playing". */
#include "host.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

static __thread char *stack_top;
static volatile sig_atomic_t handled;

static void handle(int number) {
    char here;
    stack_t alternate;
    signal(number, handle); /* which clears SA_ONSTACK */
    sigaltstack(NULL, &alternate);
    CHECK((alternate.ss_flags & SS_ONSTACK) || (uintptr_t)stack_top - (uintptr_t)&here < 1 << 20);
    handled++;
}

static void install_if(int wanted) {
    if (!wanted) return;
    signal(SIGINT, handle);
    signal(SIGTERM, handle);
    usleep(1000);
}

static void check_nothing_is_blocked(void) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    CHECK(!sigismember(&blocked, SIGINT) && !sigismember(&blocked, SIGTERM));
}

/* With AIL_STATIC the library is linked in, and the second argument may name any library. */
#ifdef AIL_STATIC
#define FIND(name) (void)0
#else
#define FIND(name) __typeof__(name) *name; CHECK((*(void **)&name = dlsym(library, #name)))
#endif

int main(int argc, char **argv) {
    char top;
    stack_top = &top;
    CHECK(argc == 4);
    install_if(!strcmp(argv[3], "before"));
    void *library = dlopen(argv[2], RTLD_NOW);
    CHECK(library);
    check_nothing_is_blocked();
    install_if(!strcmp(argv[3], "after"));

    FIND(InitSampleDriver);
    FIND(PlayStream);
    FIND(IsStreamPlaying);
    CHECK(InitSampleDriver(NULL));
    PlayStream(argv[1]);
    install_if(!strcmp(argv[3], "playing"));

    pid_t parent = getpid(), sender = fork();
    CHECK(sender >= 0);
    if (!sender) {
        for (int i = 0; getppid() == parent; i++, usleep(50)) kill(parent, i % 2 ? SIGINT : SIGTERM);
        _exit(0);
    }
    while (handled < 300) {
        PlayStream(argv[1]);
        for (int i = 0; i < 100; i++) IsStreamPlaying();
    }
    check_nothing_is_blocked();
    kill(sender, SIGKILL);
    return 0;
}
