"""A course as pages read it. They reach the store only through `CourseView`."""
