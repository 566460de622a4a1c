/* Makes names from outside safe to show, log and put into JSON. */
#pragma once

/* Replaces with '?' each byte that is not part of a valid UTF-8 character, as at the end of a
 * string that was cut short, and each byte of a control character. */
void text_make_printable(char *text);
