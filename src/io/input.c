#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool qc_input_read_at(const qc_input *input, uint64_t position, void *bytes, size_t size,
                      size_t *got, qc_error *error) {
    for (*got = 0; *got < size;) {
        uint8_t *to = (uint8_t *)bytes + *got;
        ssize_t count = input->seekable ? pread(input->fd, to, size - *got,
                                                (off_t)(input->start + position + *got))
                                        : read(input->fd, to, size - *got);
        if (count > 0)
            *got += (size_t)count;
        else if (count == 0)
            break;
        else if (errno == EAGAIN) /* our parent made the pipe non-blocking */
            poll(&(struct pollfd){.fd = input->fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return QC_FAIL_ERRNO(error, input->name, "read");
    }
    return true;
}

bool qc_input_read(qc_input *input, void *bytes, size_t size, size_t *got, qc_error *error) {
    size_t from_head = 0, from_fd = 0;
    if (input->position < input->head_size) {
        from_head = QC_MIN(size, input->head_size - input->position);
        memcpy(bytes, input->head + input->position, from_head);
    }
    if (!input->ended &&
        !qc_input_read_at(input, input->position + from_head, (uint8_t *)bytes + from_head,
                          size - from_head, &from_fd, error))
        return false;
    *got = from_head + from_fd;
    input->position += *got;
    input->ended |= *got < size;
    return true;
}

static bool examine(qc_input *input, qc_error *error) {
    struct stat status;
    if (fstat(input->fd, &status) != 0)
        return QC_FAIL_ERRNO(error, input->name, "read");
    off_t start = S_ISREG(status.st_mode) ? lseek(input->fd, 0, SEEK_CUR) : -1;
    if (start >= 0 && start < status.st_size) {
        input->seekable = true;
        input->start = (uint64_t)start;
        input->size = (uint64_t)(status.st_size - start);
    }
    if (!qc_input_read_at(input, 0, input->head, sizeof input->head, &input->head_size, error))
        return false;
    input->ended = input->head_size < sizeof input->head;
    return true;
}

bool qc_input_open(qc_input *input, const char *path, qc_error *error) {
    *input = (qc_input){.name = "standard input", .fd = STDIN_FILENO};
    if (strcmp(path, "-") != 0) {
        input->name = path;
        input->fd = open(path, O_RDONLY | O_CLOEXEC);
        if (input->fd < 0)
            return QC_FAIL_ERRNO(error, path, "open");
        input->owns_fd = true;
    }
    if (examine(input, error))
        return true;
    qc_input_close(input);
    return false;
}

void qc_input_close(qc_input *input) {
    if (input->owns_fd)
        close(input->fd);
    input->owns_fd = false;
}
