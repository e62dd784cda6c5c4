#include "client/net/inbox.h"

#include <string.h>

static Delivery remove_at(Inbox *inbox, int index) {
    Delivery *slot = &inbox->waiting[index];
    Delivery removed = *slot;
    memmove(slot, slot + 1, (--inbox->count - index) * sizeof *slot);
    return removed;
}

void inbox_put(Inbox *inbox, Delivery delivery) {
    int alike = 0;
    for (int i = inbox->count - 1; i >= 0; i--) {
        if (inbox->waiting[i].message.type == delivery.message.type && ++alike == INBOX_DEPTH) {
            Delivery oldest = remove_at(inbox, i);
            inbox->skipped_frames += oldest.message.type == MESSAGE_FRAME;
            message_free(&oldest.message);
        }
    }
    inbox->waiting[inbox->count++] = delivery;
}

bool inbox_take(Inbox *inbox, Delivery *delivery) {
    if (inbox->count == 0) {
        return false;
    }
    *delivery = remove_at(inbox, 0);
    return true;
}

void inbox_clear(Inbox *inbox) {
    for (Delivery delivery; inbox_take(inbox, &delivery);) {
        message_free(&delivery.message);
    }
}
