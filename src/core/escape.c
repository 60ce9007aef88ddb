#include "core/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MOST_UTF8_BYTES = 4 };

/* The length of the character that starts `bytes`, or 0 if it is malformed. */
static size_t decode_utf8(const uint8_t *bytes, uint32_t *code) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    size_t length = (size_t)__builtin_clz(~(*code << 24)); /* the leading ones */
    if (length < 2 || length > MOST_UTF8_BYTES)
        return 0;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least_code[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
}

static bool is_control(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0x00, 0x1F},
        {0x7F, 0x9F},
        {0x2028, 0x202E}, /* line breaks, and changes of writing direction */
        {0x2066, 0x2069},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code >= ranges[i][0] && code <= ranges[i][1])
            return true;
    return false;
}

static size_t escape_byte(uint8_t byte, char to[QC_ESCAPED_SIZE(1)]) {
    static const char letters[] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r'};
    if (byte < sizeof letters && letters[byte])
        return (size_t)snprintf(to, QC_ESCAPED_SIZE(1), "\\%c", letters[byte]);
    return (size_t)snprintf(to, QC_ESCAPED_SIZE(1), "\\x%02x", byte);
}

const char *qc_escape_controls(const char *text, char *escaped, size_t size) {
    size_t used = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        char shown[QC_ESCAPED_SIZE(1)];
        uint32_t code = 0;
        size_t length = decode_utf8(at, &code);
        if (length > 0 && !is_control(code)) {
            memcpy(shown, at, length);
            at += length;
        } else {
            length = escape_byte(*at++, shown); /* which leaves any further bytes malformed */
        }
        if (length >= size - used)
            break;
        memcpy(escaped + used, shown, length);
        used += length;
    }
    escaped[used] = '\0';
    return escaped;
}
