// Preloaded into the client: the computer's date is 2001 in every other tenth of a second.
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define START_OF_2001 978307200

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int clock_gettime(clockid_t clock, struct timespec *now) {
    int result = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_REALTIME && now->tv_nsec / 100000000 % 2) {
        now->tv_sec = START_OF_2001;
    }
    return result;
}

int gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    TIMESPEC_TO_TIMEVAL(now, &exact);
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
