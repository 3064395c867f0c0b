package io.github.gluesmith.extension.phone;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.PhoneNumberUtil.ValidationResult;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import io.github.gluesmith.extension.phone.FormatPhoneNumber.Format;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.transform.support.Rewrite;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** Formats one number, given its text and its row's region. */
record Formatting(Format format) implements UDF2<@Nullable String, @Nullable String, Row> {

    private static final PhoneNumberUtil PHONES = PhoneNumberUtil.getInstance();

    @Override
    public Row call(@Nullable String text, @Nullable String regionText) {
        if (text == null || TextValues.strip(text).isEmpty()) {
            return Rewrite.changed(text);
        }
        String region = regionText == null ? null : Regions.find(regionText);
        try {
            PhoneNumber number = PHONES.parse(text, region);
            // Only the length is checked: which ranges are in use changes faster than a deployed job does.
            if (PHONES.isPossibleNumberWithReason(number) != ValidationResult.IS_POSSIBLE) {
                return fault(text, "has too few or too many digits for the country code +" + number.getCountryCode());
            }
            if (number.hasExtension() && format == Format.E164) {
                return fault(text, "has an extension, which E164 would drop and the other formats keep");
            }
            return Rewrite.changed(PHONES.format(number, formatOf(number, region)));
        } catch (NumberParseException e) {
            if (e.getErrorType() != NumberParseException.ErrorType.INVALID_COUNTRY_CODE) {
                return fault(text, "is no phone number");
            }
            String noRegion =
                    regionText == null ? "no default region is given" : Hints.quote(regionText) + " is no region";
            return fault(text, "has no known country code" + (region == null ? ", and " + noRegion : ""));
        }
    }

    private PhoneNumberFormat formatOf(PhoneNumber number, @Nullable String region) {
        boolean losesItsCountry = format == Format.NATIONAL
                && (region == null || number.getCountryCode() != PHONES.getCountryCodeForRegion(region));
        return losesItsCountry ? PhoneNumberFormat.INTERNATIONAL : PhoneNumberFormat.valueOf(format.name());
    }

    private static Row fault(String text, String complaint) {
        return Rewrite.fault(Hints.quote(text) + " " + complaint + ".");
    }
}
