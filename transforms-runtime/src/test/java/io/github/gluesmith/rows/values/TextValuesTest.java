package io.github.gluesmith.rows.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextValuesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT | ' +12 ' | 12
            INT | 12.0 | 12
            INT | 1,234,567 | 1234567
            INT | 1e3 | 1000
            BIGINT | -9223372036854775808 | -9223372036854775808
            DOUBLE | −1 234.5 | -1234.5
            DOUBLE | 1.234 | 1.234
            DOUBLE | -inf | -Infinity
            DECIMAL(6,2) | 1,234.500 | 1234.50
            DECIMAL(2,2) | 0 | 0.00
            BOOLEAN | Yes | true
            DATE | 2027-3-4 | 2027-03-04
            DATE | 2027-03-04 00:00:00 | 2027-03-04
            DATE | 20270304 | 2027-03-04
            DATE | 04.03.2027 | 2027-03-04
            DATE | 13/04/2027 | 2027-04-13
            DATE | 4/13/2027 | 2027-04-13
            DATE | 04-MAR-2027 | 2027-03-04
            DATE | March 4, 2027 | 2027-03-04
            TIMESTAMP | 2027-03-04 | 2027-03-04T00:00:00Z
            TIMESTAMP | 2027-03-04T07:08:09.012345+02:00 | 2027-03-04T05:08:09.012345Z
            TIMESTAMP | 2027-03-04 07:08:09-05 | 2027-03-04T12:08:09Z
            TIMESTAMP | 2027-03-04 07:08:09 UTC | 2027-03-04T07:08:09Z
            TIMESTAMP | 2027-03-04 07:08:09 PM | 2027-03-04T19:08:09Z
            TIMESTAMP | 4 Mar 2027 7:08 | 2027-03-04T07:08:00Z
            TIMESTAMP_NTZ | 2027/03/04 07:08:09.5 | 2027-03-04T07:08:09.500
            """)
    void readsOrdinarySpellings(String type, String text, String value) {
        assertThat(TextValues.parse(text, DataType.fromDDL(type)).map(Object::toString))
                .contains(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT | 1,234 | decimalSeparator
            DOUBLE | 12,5 | decimalSeparator
            INT | 12.5 | wider type
            TINYINT | 128 | wider type
            BIGINT | 9223372036854775808 | wider type
            DECIMAL(4,2) | 0.005 | wider type
            DECIMAL(4,2) | 1e9999 | wider type
            FLOAT | 1e39 | wider type
            DOUBLE | 1d | as DOUBLE
            INT | - | as INT
            BOOLEAN | 2 | as BOOLEAN
            DATE | 03/04/2027 | d/M/yyyy or M/d/yyyy
            DATE | 2027-02-30 | no such day
            DATE | 31.02.2027 | no such day
            TIMESTAMP | 31/31/2027 07:08 | no such day
            DATE | 12.31.2027 | d.M.yyyy or M.d.yyyy
            DATE | 31.12.2027 07:08 | set 'dateFormat' to its pattern
            DATE | 2027-03-04 07:08:09 | dateFormat
            TIMESTAMP | 2027-03-04 07:08:09 CST | Set 'timeZone'
            TIMESTAMP | 1700000000 | timestampFormat: epoch_seconds
            TIMESTAMP | 1700000000123 | timestampFormat: epoch_millis
            TIMESTAMP | 1700000000123456 | timestampFormat: epoch_micros
            TIMESTAMP | 2028-03-26 02:30:00 Europe/Berlin | does not exist in Europe/Berlin
            TIMESTAMP_NTZ | 2027-03-04T07:08:09+02:00 | timestampFormat
            """)
    void refusesWhatItWouldHaveToGuessOrRound(String ddl, String text, String advice) {
        DataType type = DataType.fromDDL(ddl);

        assertThat(TextValues.parse(text, type)).isEmpty();
        assertThat(TextValues.refusal(text, type, Spellings.ORDINARY)).contains(text, advice);
    }

    @Test
    void aSeparatorThatIsSetIsNotAskedFor() {
        assertThat(TextValues.refusal("12.5", DataTypes.DoubleType, new Spellings(null, null, ZoneOffset.UTC, ',')))
                .endsWith("As 'decimalSeparator' is \",\", a \".\" can only group thousands.");
    }

    @Test
    void spellingsSettleTheRest() {
        Spellings german = new Spellings("dd/MM/yy", "d/M/yyyy hh:mm", ZoneOffset.UTC, ',');

        assertThat(parse("1.234", DataTypes.IntegerType, german)).isEqualTo(1234);
        assertThat(parse("1,234", DataTypes.DoubleType, german)).isEqualTo(1.234);
        assertThat(parse("1.5", DataTypes.DoubleType, german)).isNull();
        assertThat(parse("03/04/27", DataTypes.DateType, german)).isEqualTo(LocalDate.of(2027, 4, 3));
        assertThat(parse("3/4/2027 07:08", DataTypes.TimestampType, german))
                .as("morning or evening")
                .isNull();
    }

    private static Object parse(String text, DataType type, Spellings spellings) {
        return TextValues.parser(type, spellings).orElseThrow().parse(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT           | 25.000 | 25    | 25000
            BIGINT        | -3.000 | -3    | -3000
            DECIMAL(10,2) | 7.250  | 7.25  | 7250.00
            """)
    void pointBeforeThreeDigitsRequiresDecimalSeparator(String ddl, String text, String withPoint, String withComma) {
        DataType type = DataType.fromDDL(ddl);

        assertThat(parse(text, type, Spellings.ORDINARY)).isNull();
        assertThat(TextValues.refusal(text, type, Spellings.ORDINARY)).contains("Set 'decimalSeparator'");
        assertThat(parse(text, type, Spellings.DECIMAL_POINT)).hasToString(withPoint);
        assertThat(parse(text, type, new Spellings(null, null, ZoneOffset.UTC, ',')))
                .hasToString(withComma);
        assertThat(TextValues.parse(text, type).orElseThrow()).hasToString(withPoint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM-dd HH:mm z    | UTC              | 2025-11-02 01:15 EST                   | 2025-11-02T06:15:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-11-02 01:15 EDT                   | 2025-11-02T05:15:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-07-01 12:00 CET                   | 2025-07-01T11:00:00Z
            yyyy-MM-dd HH:mm z    | Europe/London    | 2025-07-01 12:00 GMT                   | 2025-07-01T12:00:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-07-01 12:00 UTC                   | 2025-07-01T12:00:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-07-01 12:00 GMT+02:00             | 2025-07-01T10:00:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-07-01 12:00 Asia/Tokyo            | 2025-07-01T03:00:00Z
            yyyy-MM-dd HH:mm z    | UTC              | 2025-11-02 01:15 CST                   | Set 'timeZone'
            yyyy-MM-dd HH:mm z    | UTC              | 2025-11-02 01:15 IST                   | Set 'timeZone'
            yyyy-MM-dd HH:mm z    | America/Chicago  | 2025-11-02 01:15 CST                   | 2025-11-02T07:15:00Z
            yyyy-MM-dd HH:mm z    | America/Chicago  | 2025-11-02 01:15 CDT                   | 2025-11-02T06:15:00Z
            yyyy-MM-dd HH:mm zzzz | UTC              | 2025-11-02 01:15 Pacific Standard Time | 2025-11-02T09:15:00Z
                                  | Asia/Shanghai    | 2025-11-02 01:15:00 CST                | 2025-11-01T17:15:00Z
                                  | America/New_York | 2025-03-09 02:10:00                    | does not exist
            dd-MMM-yy             | UTC              | 02-JAN-69                              | 1969-01-02T00:00:00Z
            yyMMdd[ HH]           | UTC              | 680102 03                              | 2068-01-02T03:00:00Z
            epoch_seconds         | Asia/Tokyo       | 1700000000.5                           | 2023-11-14T22:13:20.500Z
            epoch_millis          | UTC              | -1                                     | 1969-12-31T23:59:59.999Z
            epoch_micros          | UTC              | 1700000000123456                       | 2023-11-14T22:13:20.123456Z
            epoch_seconds         | UTC              | 1700000000123                          | timestampFormat: epoch_millis
            """)
    void parsesTimestampOrExplainsRefusal(String format, String zone, String text, String expected) {
        Spellings spellings = new Spellings(null, format, ZoneId.of(zone).normalized(), null);

        Object value = parse(text, DataTypes.TimestampType, spellings);

        assertThat(value != null ? value.toString() : TextValues.refusal(text, DataTypes.TimestampType, spellings))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dd/MM/YYYY          | 'Y' is the week-based year
            yyyy-MM-DD          | 'D' is the day of the year
            d/M/yyyy hh:mm      | 'h' is the hour
            yyyy-mm-dd          | 'm' is the minute
            yyyy-mm-dd HH:mm    | 'm' is the minute
            yyyy-MM-dd HH:MM    | 'M' is the month
            yyyy-MM-dd HH:mm:SS | 'S' is the fraction
            yyyy-MM             | a day 'd'
            epoch_nanos         | epoch_micros
            """)
    void invalidPatternNamesItsLetter(String pattern, String expected) {
        assertThatThrownBy(() -> TextValues.checkedPattern(pattern)).hasMessageContaining(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"YYYY-'W'ww-e", "yyyyDDD", "d/M/yy h:mm a", "yyyy-MM-dd'T'HH'h'mm", "[d/M/yyyy][d-M-yyyy]"})
    void acceptsCompletePatterns(String pattern) {
        assertThat(TextValues.checkedPattern(pattern)).isEqualTo(pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10                        | 9                    | numbers
            -1                        | -2                   | numbers
            10,5                      | 9,5                  | numbers
            09                        | 10                   |
            12e345                    | 999999               |
            2030-10-1                 | 2030-9-1             | dates
            01/02/2031                | 02/01/2030           | dates
            1 Apr 2030                | 1 Jan 2030           | dates
            2030-01-01T08:00:00-05:00 | 2030-01-01T09:00:00Z | dates
            2030-01-01                | 2030-01-02           |
            ann                       | bob                  |
            """)
    void detectsTextOrderThatConflictsWithValueOrder(String lower, String higher, String expectedType) {
        assertThat(TextOrder.findConflictingType(lower, higher).orElse(null)).isEqualTo(expectedType);
    }
}
