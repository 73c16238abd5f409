package org.splitswap.ui.model;

import org.splitswap.ui.Home;
import org.splitswap.ui.ProgramKind;

/** The view models of one window. */
public record Models(
        Workbench workbench,
        PoolEditor editor,
        Lab lab,
        Tutor tutor,
        Display display,
        Opener opener,
        ProgramEditor loop,
        ProgramEditor kernel,
        Coach coach,
        Home home) {
    public static Models of(Workbench workbench, Home home) {
        Tutor tutor = new Tutor(workbench, home);
        Display display = new Display(home, workbench.playback());
        Lab lab = new Lab(workbench);
        ProgramEditor loop = new ProgramEditor(ProgramKind.HOST_LOOP, workbench, lab, display, home);
        ProgramEditor kernel = new ProgramEditor(ProgramKind.KERNEL, workbench, lab, display, home);
        Coach coach = new Coach(workbench, loop, kernel, tutor, display, home);
        return new Models(
                workbench,
                new PoolEditor(workbench),
                lab,
                tutor,
                display,
                new Opener(workbench, tutor, coach, loop, kernel, display, home),
                loop,
                kernel,
                coach,
                home);
    }

    public ProgramEditor program(ProgramKind kind) {
        return kind == ProgramKind.KERNEL ? kernel : loop;
    }

    public Playback playback() {
        return workbench.playback();
    }
}
