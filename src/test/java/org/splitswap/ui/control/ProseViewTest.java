package org.splitswap.ui.control;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProseViewTest {
    @Test
    void aLineNeverBreaksBetweenANumberAndItsUnit() {
        assertThat(ProseView.unbroken("page 2 of 7: 3 sets take 2 ms and 600 B").replace('\u00a0', '_'))
                .isEqualTo("page_2_of_7: 3 sets take 2_ms and 600_B");
    }
}
