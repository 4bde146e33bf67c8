"""The tables of searches, and of the tasks that they make up."""

from ...model.tables import (
    ASSIGNMENT,
    BIG_INTEGER,
    FLAG,
    INTEGER,
    NUMBER,
    ROUGH_NUMBER,
    STUDENT,
    TEXT,
    TIME,
    TIME_IS_DATE,
    Column,
    Table,
)

# A row for each search, before the teacher's corrections.
TREES = Table(
    "trees",
    STUDENT,
    ASSIGNMENT,
    Column("log", BIG_INTEGER, "The number of this student's log for this assignment"),
    Column("time", TIME, "When the search was made"),
    TIME_IS_DATE,
    Column("clock", NUMBER, "The time, in seconds since 1970"),
    Column("query", TEXT, "What was typed"),
    Column("count", BIG_INTEGER, "How many times it was typed at that moment"),
    Column("terms", TEXT, "Its stems, parted by spaces"),
    Column("needless", TEXT, "Words too common in the course to belong in a title"),
    Column("rewords", FLAG, "Whether it is much like the search before"),
    Column("merit", NUMBER, "How good a title it would make"),
    Column("coarsest", BIG_INTEGER, "A label shared within a task, at the largest task size"),
    Column("coarser", BIG_INTEGER, "The same, at a larger size than usual"),
    Column("usual", BIG_INTEGER, "The same, at the usual size"),
    Column("finer", BIG_INTEGER, "The same, at a smaller size than usual"),
    Column("finest", BIG_INTEGER, "A label shared within a subtask"),
    Column("concept", TEXT, "The course's concept that was searched for"),
    Column("concept_group", TEXT, "That concept's group"),
    Column("peak_parent", BIG_INTEGER, "The row of its parent in the density-peak tree, or -1"),
    Column("peak_edge", ROUGH_NUMBER, "Its distance from that parent"),
    Column("peak_radius", ROUGH_NUMBER, "Its radius in the density-peak tree"),
    Column("seconds", NUMBER, "The time until the next search, or the last thing done after it"),
    Column("pages", BIG_INTEGER, "Pages opened from it"),
    Column("longest_read", NUMBER, "Seconds on the page read longest"),
    Column("last_url", TEXT, "The address of the page that it ended on"),
    Column("last_title", TEXT, "That page's title"),
    Column("builds", BIG_INTEGER, "Runs of the code after it"),
    Column("failed_builds", BIG_INTEGER, "Those that failed"),
    Column("lines_added", BIG_INTEGER, "Lines of code added after it"),
    Column("progressed", FLAG, "Whether new code ran after it"),
    Column("code_concepts", TEXT, "The concepts in that code"),
)

# The same rows, in numbered and titled tasks.
SEARCHES = Table(
    "searches",
    *TREES.columns,
    Column("task", BIG_INTEGER, "The task's number, from 1 within a student"),
    Column("subtask", BIG_INTEGER, "The subtask's number, from 1 within a task"),
    Column("task_title", TEXT, "The task's title"),
    Column("subtask_title", TEXT, "The subtask's title"),
    Column("new_terms", BIG_INTEGER, "Terms not yet tried in the task"),
    Column("term_count", BIG_INTEGER, "All its terms"),
    Column("stuck", FLAG, "Whether it was part of a struggle"),
    Column("need", BIG_INTEGER, "A label shared by like subtasks across the class"),
    Column("building", NUMBER, "1 if it built on earlier searches, 0 if not"),
    Column("reading", NUMBER, "1 if a page was read in the subtask that it ends, 0 if not"),
    Column("progress", NUMBER, "1 if new code ran in the task that it ends, 0 if not"),
    Column("directness", NUMBER, "0 for a third try or a jump back, else 1"),
)

TASKS = Table(
    "tasks",
    STUDENT,
    ASSIGNMENT,
    Column("task", BIG_INTEGER, "The task's number, from 1 within a student"),
    Column("title", TEXT, "Its title"),
    Column("time", TIME, "When it began"),
    TIME_IS_DATE,
    Column("searches", BIG_INTEGER, "Searches made for it"),
    Column("seconds", NUMBER, "Time spent on it"),
    Column("pages", BIG_INTEGER, "Pages opened for it"),
    Column("returns", BIG_INTEGER, "Times that the student came back to it from another"),
    Column("outcome", TEXT, "What came of it in the code"),
    Column("struggle", TEXT, "The evidence that it was a struggle, if it was"),
    Column("stuck_on", TEXT, "The subtask of that struggle"),
    Column("unfinished", FLAG, "Whether it ended in a struggle, or with no progress in the code"),
)

# A row for each student and thing that they looked up.
NEEDS = Table(
    "needs",
    STUDENT,
    ASSIGNMENT,
    Column("need", BIG_INTEGER, "A label shared by like subtasks across the class"),
    Column("title", TEXT, "What was looked up"),
    Column("searches", BIG_INTEGER, "The student's searches for it"),
    Column("seconds", NUMBER, "The time that they took"),
    Column("stuck", FLAG, "Whether any was part of a struggle"),
    Column("last_url", TEXT, "The address of the page that ended the search, if one did"),
    Column("last_title", TEXT, "That page's title"),
)

HABITS = Table(
    "habits",
    STUDENT,
    Column(
        "habit", TEXT, "`course` if tasks keep to the course's groups of concepts, `needs` if not, or empty"
    ),
    Column("pairs", INTEGER, "Pairs of concepts that follow each other in a task"),
    Column("together", INTEGER, "Those whose two concepts are in one group"),
    Column("chance", NUMBER, "The share that chance would put in one group"),
    Column("example", TEXT, "Some of the pairs that the habit rests on"),
)
