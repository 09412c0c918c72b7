// Loaded with LD_PRELOAD, it adds DELAY_MS to every fsync and fdatasync, and counts them in the file COUNTER.
// The compiler's command defines both.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static uint64_t *count;

__attribute__((constructor)) static void map_counter(void) {
    int file = open(COUNTER, O_RDWR);
    count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static int delayed(long call, int file) {
    struct timespec left = {0, DELAY_MS * 1000000L};
    while (nanosleep(&left, &left) && errno == EINTR) {}
    __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
    return syscall(call, file);
}

int fsync(int file) { return delayed(SYS_fsync, file); }
int fdatasync(int file) { return delayed(SYS_fdatasync, file); }
