package org.splitswap.runtime.lang;

import org.splitswap.runtime.lang.vm.Inspector;

/** Names the handles in a program's variables. It is not asked about 0, which is shown as "0". */
@FunctionalInterface
public interface HandleNames extends Inspector.Names {
    @Override
    String nameOf(String handleType, int handle);
}
