package org.splitswap.course.homework.marking;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.course.homework.problem.Answer;

/** What a column of a class list holds, going by its heading. Those that can identify a student come first, the best at the top. */
enum Heading {
    NUMBER(
            "id|idnumber|idno|sid|uid|userid|sisuserid|student(id|idnumber|number|no|nr)|(roll|registration|candidate)(number|no)"
                    + "|matric\\w*|matrikel\\w*|idnummer|numérodidentification|númerodeid"),
    LOGIN("username|login|loginid|sisloginid|netid|anmeldename"),
    EMAIL("email|emailaddress|studentemail|mail|emailadresse|adressedecourriel|direccióndecorreo"),
    /** Moodle's grading worksheet numbers the participants of one assignment only. */
    PARTICIPANT("identifier"),
    FULL_NAME("name|fullname|student|studentname|displayname"),
    FIRST_NAME("firstname|givenname|forename|vorname|prénom|nombre"),
    LAST_NAME("lastname|surname|familyname|nachname|nom|nomdefamille|apellidos?");

    private final Pattern spellings;

    Heading(String spellings) {
        this.spellings = Pattern.compile(spellings);
    }

    static Optional<Heading> of(String text) {
        String plain = Answer.plain(text);
        return Stream.of(values())
                .filter(heading -> heading.spellings.matcher(plain).matches())
                .findFirst();
    }

    boolean identifies() {
        return compareTo(FULL_NAME) < 0;
    }
}
