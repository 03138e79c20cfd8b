package dev.twinstar.runtime.internal.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A value in the form in which it is bound. */
public record BoundValue(Kind kind, @Nullable Object value) {
    /** Cuts a time to microseconds, since a database would round it, even into the next day. Refuses a huge exponent. */
    @SuppressWarnings({"JavaLocalTimeGetNano", "JavaLocalDateTimeGetNano"}) // only the fraction matters
    public BoundValue fittedToSql() {
        if (value instanceof Elements elements) {
            return new BoundValue(
                    kind,
                    new Elements(
                            elements.kinds(),
                            elements.values().stream()
                                    .map(BoundValue::fittedToSql)
                                    .toList()));
        } else if (value instanceof BigDecimal decimal) {
            Exact.expandable(decimal);
        } else if (value instanceof LocalTime time && time.getNano() % 1000 != 0) {
            return new BoundValue(kind, time.truncatedTo(ChronoUnit.MICROS));
        } else if (value instanceof LocalDateTime time && time.getNano() % 1000 != 0) {
            return new BoundValue(kind, time.truncatedTo(ChronoUnit.MICROS));
        }
        return value instanceof Instant time ? new BoundValue(kind, time.truncatedTo(ChronoUnit.MICROS)) : this;
    }

    /** With its own copy of any bytes, for a value that is sent after its maker has run again. */
    public BoundValue detached() {
        if (value instanceof Elements elements && elements.kinds().contains(Kind.BYTES)) {
            return new BoundValue(
                    kind,
                    new Elements(
                            elements.kinds(),
                            elements.values().stream().map(BoundValue::detached).toList()));
        }
        return value instanceof byte[] bytes ? new BoundValue(kind, bytes.clone()) : this;
    }
}
