package io.github.gluesmith.spec.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.GlueTransform;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExtensionTest {

    @Test
    void onlyTheNameOfATransformAsksForAnExtension() {
        assertThat(needs(Map.of("transform", "FormatPhoneNumber"))).containsExactly("extension-phone");
        assertThat(needs(Map.of("transform", "FlatMap", "BaseTransform", "Encrypt")))
                .containsExactly("extension-crypto");
        assertThat(needs(Map.of("transform", "MapToCollection", "callable", Map.of("transform", "Decrypt"))))
                .containsExactly("extension-crypto");
        assertThat(needs(Map.of("transform", "IsEven", "true_string", "Encrypt")))
                .isEmpty();
    }

    @Test
    void aTableAsksForTheCatalog() {
        assertThat(Extension.ofSourceOrSink(ValueType.MAPPING.read(Node.of(Map.of("format", "csv", "table", "a.b")))))
                .contains(Extension.CATALOG);
        assertThat(Extension.ofSourceOrSink(ValueType.MAPPING.read(Node.of(Map.of("format", "csv", "path", "table")))))
                .isEmpty();
    }

    @Test
    void anAbsentExtensionIsStillKnownByName() {
        assertThatThrownBy(() -> GlueTransform.named(Node.Scalar.of("Encrpyt"), GlueTransform.all()))
                .hasMessageContaining("Did you mean 'Encrypt'?");
        assertThatThrownBy(() -> GlueTransform.named(Node.Scalar.of("Encrypt"), GlueTransform.all()))
                .hasMessageContaining("needs extension-crypto");
    }

    private static Stream<String> needs(Map<String, ?> step) {
        return Extension.namedIn(ValueType.MAPPING.read(Node.of(step))).map(Extension::artifactId);
    }
}
