package io.github.gluesmith.extension.phone;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads ISO 3166 codes of two or three letters, in any letter case. */
final class Regions {

    /** The two letters that libphonenumber takes, by either code. */
    private static final Map<String, String> BY_CODE = byCode();

    private Regions() {}

    static @Nullable String find(String code) {
        return BY_CODE.get(TextValues.strip(code).toUpperCase(Locale.ROOT));
    }

    static String checked(String code) {
        if (find(code) == null) {
            throw new ProblemException(
                    "Unknown region " + Hints.quote(code) + ". Give an ISO 3166 code, such as US, GB or DEU.");
        }
        return code;
    }

    private static Map<String, String> byCode() {
        Set<String> inIso = Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);
        Map<String, String> regions = new HashMap<>();
        for (String region : PhoneNumberUtil.getInstance().getSupportedRegions()) {
            regions.put(region, region);
            if (inIso.contains(region)) {
                regions.put(new Locale.Builder().setRegion(region).build().getISO3Country(), region);
            }
        }
        return Map.copyOf(regions);
    }
}
