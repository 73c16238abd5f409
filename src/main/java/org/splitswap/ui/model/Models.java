package org.splitswap.ui.model;

import org.splitswap.ui.Home;

/** The view models of one window. */
public record Models(Workbench workbench, PoolEditor editor, Lab lab, Tutor tutor, Display display, Opener opener) {
    public static Models of(Workbench workbench, Home home) {
        Tutor tutor = new Tutor(workbench, home);
        Display display = new Display(home, workbench.playback());
        return new Models(
                workbench,
                new PoolEditor(workbench),
                new Lab(workbench),
                tutor,
                display,
                new Opener(workbench, tutor, display));
    }

    public Playback playback() {
        return workbench.playback();
    }
}
