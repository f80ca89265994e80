/* Loaded with LD_PRELOAD. After SYNCS_THAT_WORK calls, fdatasync does nothing, and fails if SYNCS_FAIL is set. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int descriptor) {
    static atomic_long calls;
    const char *working = getenv("SYNCS_THAT_WORK");
    if (working == NULL || calls++ < atol(working)) {
        return (int)syscall(SYS_fdatasync, descriptor);
    }
    if (getenv("SYNCS_FAIL") == NULL) {
        return 0;
    }
    errno = EIO;
    return -1;
}
