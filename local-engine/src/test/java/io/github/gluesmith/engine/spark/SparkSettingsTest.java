package io.github.gluesmith.engine.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class SparkSettingsTest {

    @Test
    void sparksPortIsOnLoopbackAndServesNobodyWithoutItsSecret() {
        SparkSession spark = new LocalSpark().get();
        RpcAddress driver = SparkEnv.get().rpcEnv().address();
        assertThat(driver.host()).isEqualTo("127.0.0.1");
        assertThat(spark.sparkContext().uiWebUrl().isEmpty()).isTrue();

        SparkConf plain = new SparkConf(false).set("spark.rpc.lookupTimeout", "5s");
        RpcEnv stranger = RpcEnv.create(
                "stranger",
                driver.host(),
                0,
                plain,
                new SecurityManager(plain, scala.Option.empty(), SecurityManager.$lessinit$greater$default$3()),
                true);
        try {
            assertThatThrownBy(() -> stranger.setupEndpointRef(driver, "BlockManagerMaster"))
                    .hasStackTraceContaining("Expected SaslMessage");
        } finally {
            stranger.shutdown();
        }
    }
}
