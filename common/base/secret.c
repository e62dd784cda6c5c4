#include "common/base/secret.h"

#include <stdlib.h>
#include <string.h>

void secret_generate(char secret[SECRET_SIZE]) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    arc4random_buf(secret, SECRET_SIZE - 1);
    for (int i = 0; i < SECRET_SIZE - 1; i++) {
        secret[i] = DIGITS[secret[i] & 63];
    }
    secret[SECRET_SIZE - 1] = '\0';
}

bool secret_matches(const char *secret, const char *guess) {
    size_t length = strlen(secret);
    size_t guessed = strlen(guess);
    if (length == 0) {
        return false;
    }
    volatile size_t difference = length ^ guessed;
    for (size_t i = 0; i < guessed; i++) {
        difference |= (unsigned char)(secret[i % length] ^ guess[i]);
    }
    return difference == 0;
}
