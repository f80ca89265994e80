/* Makes a disk seem slower. Preloaded into a server, it adds a pause to every fsync and fdatasync. The pause is the
 * 32-bit number of microseconds in the file that SYNC_DELAY_FILE names, so it can change while the server stays warm. */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static const volatile uint32_t *microseconds;

__attribute__((constructor)) static void map_delay(void) {
    const char *path = getenv("SYNC_DELAY_FILE");
    int file = open(path ? path : "", O_RDONLY);
    microseconds = mmap(NULL, sizeof *microseconds, PROT_READ, MAP_SHARED, file, 0);
    if (microseconds == MAP_FAILED) {
        perror("cannot map SYNC_DELAY_FILE");
        exit(1);
    }
    close(file);
}

static int delayed(long call, int file) {
    uint32_t delay = *microseconds;
    if (delay > 0) {
        usleep(delay);
    }
    return (int)syscall(call, file);
}

int fsync(int file) { return delayed(SYS_fsync, file); }

int fdatasync(int file) { return delayed(SYS_fdatasync, file); }
