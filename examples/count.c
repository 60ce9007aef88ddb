/* Prints the count of each case in a file:  cc count.c $(pkg-config --cflags --libs qcrunch) */
#include <qcrunch/count.h>
#include <qcrunch/dataset.h>
#include <stdio.h>
#include <stdlib.h>

static void check(qc_status status) {
    if (status != QC_OK) {
        fprintf(stderr, "%s\n", qc_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    qc_reader *reader;
    check(qc_reader_open(argc > 1 ? argv[1] : "-", &reader));
    for (;;) {
        size_t cases;
        const int32_t *n, *queen_row, *queen_col, *rows, *cols;
        const int64_t *offsets;
        check(qc_reader_next(reader, &cases, &n, &queen_row, &queen_col, &rows, &cols, &offsets));
        if (cases == 0)
            break;

        static uint32_t counts[QC_MAX_READ_CASES];
        check(qc_count(cases, n, queen_row, queen_col, rows, cols, offsets, counts, NULL, NULL,
                       NULL));
        for (size_t i = 0; i < cases; i++)
            printf("%u\n", counts[i]);
    }
    qc_reader_close(reader);
    return 0;
}
