package org.splitswap.runtime.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.opencl.DeviceClock.Bracket;

class DeviceClockTest {
    @Test
    void theOriginMovesOnlyAsFarAsABracketForces() {
        DeviceClock clock = new DeviceClock(new Bracket(0, 70_010, 40), new Bracket(5000, 75_010, 5040));
        assertThat(clock.toHost(76_010)).isEqualTo(6020);

        clock.align(new Bracket(6000, 76_010, 6900));
        assertThat(clock.toHost(76_010)).isEqualTo(6020);
        clock.align(new Bracket(7008, 77_010, 7012));
        assertThat(clock.toHost(78_010)).isEqualTo(8012);
    }

    @Test
    void aClockThatTicksFiftyTwoTimesTooSlowlyIsScaled() {
        DeviceClock clock = new DeviceClock(new Bracket(0, 0, 10), new Bracket(52_000, 1000, 52_010));
        assertThat(clock.toHost(1100) - clock.toHost(1000)).isEqualTo(5200);
    }

    @Test
    void aClockThatStandsStillIsRefused() {
        assertThatThrownBy(() -> new DeviceClock(new Bracket(0, 5, 10), new Bracket(900, 5, 910)))
                .isInstanceOf(DeviceException.class);
    }
}
