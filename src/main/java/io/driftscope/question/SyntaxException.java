package io.driftscope.question;

import io.driftscope.task.UserException;

/** The text does not parse, which is often down to a name that needs quotes. */
final class SyntaxException extends UserException {
    SyntaxException(String reason) {
        super("It is not valid SQL: " + reason + ".", "");
    }
}
