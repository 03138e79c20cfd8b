package dev.twinstar.tests;

import dev.twinstar.tests.support.PublicApi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"../annotations", "../runtime"})
    void itIsAsPromised(String module) throws Exception {
        PublicApi.check(module);
    }
}
