#include "check/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct mailbox {
    bool returned;
    int status;
    _Alignas(64) uint8_t shared[];
} mailbox;

static void prepare_child(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGALRM, SIG_DFL);
    int nowhere = open("/dev/null", O_RDWR);
    if (nowhere >= 0) {
        dup2(nowhere, STDIN_FILENO);
        dup2(nowhere, STDOUT_FILENO);
    }
}

static qc_outcome outcome_of(const mailbox *box, int wait_status) {
    if (box->returned)
        return (qc_outcome){.fault = box->status ? QC_REFUSED : QC_RIGHT, .detail = box->status};
    if (!WIFSIGNALED(wait_status))
        return (qc_outcome){.fault = QC_EXITED, .detail = WEXITSTATUS(wait_status)};
    int number = WTERMSIG(wait_status);
    return (qc_outcome){.fault = number == SIGALRM ? QC_TIMED_OUT : QC_CRASHED, .detail = number};
}

bool qc_sandbox(int (*job)(const void *context, void *shared), const void *context, void *shared,
                size_t size, qc_outcome *outcome, qc_error *error) {
    size_t mapped = sizeof(mailbox) + size;
    mailbox *box = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (box == MAP_FAILED)
        return QC_FAIL_MEMORY(error);
    memcpy(box->shared, shared, size);

    omp_pause_resource_all(
        omp_pause_soft); /* a child that uses OpenMP would wait for our threads */
    pid_t child = fork();
    if (child == 0) {
        prepare_child();
        box->status = job(context, box->shared);
        box->returned = true;
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0)
        child = errno == EINTR ? child : -1;
    bool ran = child > 0 || QC_FAIL_ERRNO(error, "plug-in", "start a process");
    *outcome = outcome_of(box, status);
    memcpy(shared, box->shared, size);
    munmap(box, mapped);
    return ran;
}
