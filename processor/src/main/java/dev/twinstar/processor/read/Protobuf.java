package dev.twinstar.processor.read;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A message of Protocol Buffers, whose fields are asked for by number. It is all that Kotlin's metadata needs. */
final class Protobuf {
    private static final int VARINT = 0;
    private static final int EIGHT_BYTES = 1;
    private static final int DELIMITED = 2;
    private static final int FOUR_BYTES = 5;

    private final Map<Integer, Integer> numbers = new HashMap<>();
    private final Map<Integer, List<ByteBuffer>> messages = new HashMap<>();

    /** Reads the rest of the buffer. */
    Protobuf(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int tag = varint(bytes);
            int field = tag >>> 3;
            switch (tag & 7) {
                case VARINT -> numbers.put(field, varint(bytes));
                case DELIMITED ->
                    messages.computeIfAbsent(field, key -> new ArrayList<>()).add(delimited(bytes));
                case EIGHT_BYTES -> bytes.position(bytes.position() + 8);
                case FOUR_BYTES -> bytes.position(bytes.position() + 4);
                default -> throw new IllegalArgumentException("Unknown wire type in tag " + tag);
            }
        }
    }

    /** Takes a length from the buffer, and then that many bytes. */
    static ByteBuffer delimited(ByteBuffer bytes) {
        int length = varint(bytes);
        ByteBuffer taken = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return taken;
    }

    private static int varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (int) value;
            }
        }
    }

    Optional<Integer> number(int field) {
        return Optional.ofNullable(numbers.get(field));
    }

    List<Protobuf> messages(int field) {
        return messages.getOrDefault(field, List.of()).stream()
                .map(bytes -> new Protobuf(bytes.duplicate()))
                .toList();
    }

    Optional<Protobuf> message(int field) {
        return messages(field).stream().findFirst();
    }
}
