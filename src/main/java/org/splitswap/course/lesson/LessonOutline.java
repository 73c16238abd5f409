package org.splitswap.course.lesson;

import java.nio.file.Path;

/**
 * A lesson as a list shows it.
 *
 * @param name opens it
 * @param id what a student's progress knows it by
 * @param summary what it teaches, in a line; it may be empty
 */
public record LessonOutline(Path name, String id, String title, String summary) {}
