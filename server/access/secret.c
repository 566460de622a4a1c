#include "server/access/secret.h"

#include <sodium.h>
#include <string.h>

Secret secret_new(char node) {
    unsigned char bytes[SECRET_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    Secret secret = {{node}};
    sodium_bin2hex(secret.text + 1, sizeof secret.text - 1, bytes, sizeof bytes);
    return secret;
}

bool secret_matches(const char *secret, const char *offered) {
    size_t length = strlen(secret);
    return strlen(offered) == length && !sodium_memcmp(secret, offered, length);
}
