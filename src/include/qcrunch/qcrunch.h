/* What every part of qcrunch shares: its version, its limits and its error codes. */
#ifndef QCRUNCH_QCRUNCH_H
#define QCRUNCH_QCRUNCH_H

#define QC_VERSION "0.1.0"

/* The largest board and the most obstacles in one case. A count always fits 32 bits. */
#define QC_MAX_N 100000000
#define QC_MAX_K 10000000

/* The queen's rays, clockwise from north. North is row + 1 and east is column + 1. */
enum qc_ray { QC_N, QC_NE, QC_E, QC_SE, QC_S, QC_SW, QC_W, QC_NW, QC_RAYS };

/* The numbers never change. New codes are added at the end. */
typedef enum qc_status {
    QC_OK = 0,
    QC_ERROR_ARGUMENT = 1,    /* the call is wrong, whatever the data */
    QC_ERROR_CASE = 2,        /* a case breaks the rules or the limits */
    QC_ERROR_FORMAT = 3,      /* the input is malformed, damaged or cut */
    QC_ERROR_UNSUPPORTED = 4, /* this CPU or this release cannot do it */
    QC_ERROR_IO = 5,
    QC_ERROR_MEMORY = 6,
    QC_ERROR_CANCELLED = 7
} qc_status;

#endif
