package io.github.gluesmith.engine.cases.rows;

import java.util.Base64;

/** A binary value that, unlike an array, equals another of the same bytes. */
record Bytes(String base64) {

    static Bytes of(byte[] bytes) {
        return new Bytes(Base64.getEncoder().encodeToString(bytes));
    }

    byte[] toArray() {
        return Base64.getDecoder().decode(base64);
    }
}
