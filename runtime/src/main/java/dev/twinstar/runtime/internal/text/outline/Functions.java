package dev.twinstar.runtime.internal.text.outline;

import dev.twinstar.runtime.internal.text.dialect.Keywords;
import java.util.Set;
import java.util.regex.Pattern;

/** What is known of the databases' built-in functions. One that is not here may do anything. */
public final class Functions {
    private static final Set<String> AGGREGATES = Keywords.of("""
            avg bit_and bit_or bit_xor bool_and bool_or corr count count_if covar_pop covar_samp every max median min
            percentile percentile_cont percentile_disc std stddev stddev_pop stddev_samp sum total var_pop var_samp
            variance""");

    private static final Set<String> COLLECTORS = Keywords.of("""
            array_agg group_concat json_agg json_arrayagg json_group_array json_group_object json_object_agg
            json_objectagg jsonb_agg jsonb_group_array jsonb_group_object jsonb_object_agg list listagg string_agg""");

    private static final Set<String> RANKS = Keywords.of("cume_dist dense_rank percent_rank rank");

    /** With the types and keywords that look like calls. */
    private static final Set<String> SCALARS = Keywords.of("""
            abs acos adddate age all any array array_length array_to_string ascii asin atan atan2 bin_to_uuid btrim
            cardinality cast ceil ceiling char char_length character_length chr coalesce concat concat_ws convert
            convert_tz cos curdate current_date current_timestamp date date_add date_diff date_format date_part date_sub
            date_trunc dateadd datediff datetime day dayofweek decimal decode degrees encode epoch exists exp extract
            field find_in_set floor format from_unixtime glob greatest hex hour if ifnull iif initcap instr isnull json
            json_array json_array_length json_build_array json_build_object json_contains json_extract
            json_extract_string json_length json_object json_unquote json_value jsonb_array_length jsonb_build_array
            jsonb_build_object julianday lcase least left len length ln locate log log10 lower lpad ltrim md5 minute
            month now nullif numeric nvl octet_length pi plainto_tsquery position pow power printf quarter radians
            regexp_extract regexp_like regexp_replace regexp_substr repeat replace reverse right round row row_to_json
            rpad rtrim second sign similarity sin some split_part sqrt st_asgeojson st_astext st_distance
            st_distance_sphere st_x st_y str_to_date strftime strpos substr substring substring_index tan time timestamp
            timestampadd timestampdiff timezone to_char to_date to_json to_jsonb to_timestamp to_tsquery to_tsvector
            translate trim trunc truncate ts_rank typeof ucase unix_timestamp unixepoch upper utc_timestamp varchar
            websearch_to_tsquery week year""");

    private static final Pattern OF_WHOLE_ROWS = Pattern.compile("count|any_value|(array|json|jsonb)_agg(_strict)?");

    public enum Kind {
        /** Gives one value for each row, and does nothing else. */
        SCALAR,
        /** Gives one value for many rows, whatever their order. */
        AGGREGATE,
        /** Gives the values of many rows, in the order in which they come. */
        COLLECTOR,
        /** Gives tied rows the same place. */
        RANK,
        UNKNOWN
    }

    private Functions() {}

    /** The kind of the function whose name is the token at {@code i}. */
    public static Kind at(Outline outline, int i) {
        String name = outline.is(i - 1, ".") ? "" : outline.get(i).label();
        if (AGGREGATES.contains(name)) {
            // SQLite's max and min of several values are not aggregates.
            boolean several = outline.is(i, "max", "min")
                    && outline.items(i + 2, outline.partner(i + 1)).size() > 1;
            return several ? Kind.SCALAR : Kind.AGGREGATE;
        } else if (COLLECTORS.contains(name)) {
            return Kind.COLLECTOR;
        } else if (RANKS.contains(name)) {
            return Kind.RANK;
        }
        boolean keyword = Phrases.isKeyword(outline, i) || outline.clause(i).start == i + 1;
        return SCALARS.contains(name) || keyword ? Kind.SCALAR : Kind.UNKNOWN;
    }

    public static boolean isWindowed(Outline outline, int call) {
        int after = outline.partner(call + 1) + 1;
        if (outline.is(after, "filter") && outline.isCall(after)) {
            after = outline.partner(after + 1) + 1;
        }
        after += outline.is(after, "from") && outline.is(after + 1, "first", "last") ? 2 : 0;
        after += outline.is(after + 1, "nulls") ? 2 : 0;
        return outline.is(after, "over");
    }

    /** Whether PostgreSQL has an aggregate of this name that takes a row of any table. */
    public static boolean aggregatesWholeRows(String name) {
        return OF_WHOLE_ROWS.matcher(name).matches();
    }
}
