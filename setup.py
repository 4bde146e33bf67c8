"""Finds the packages, which pyproject.toml cannot do for folders that install under another name."""

from setuptools import find_namespace_packages, setup

FOLDERS = {"studytrail.engine": "engine", "studytrail.dashboard": "dashboard", "studytrail.templates": "data"}

setup(
    package_dir=FOLDERS,
    packages=[
        *FOLDERS,
        *(
            f"{package}.{inner}"
            for package, folder in FOLDERS.items()
            for inner in find_namespace_packages(folder, exclude=["*__pycache__"])
        ),
    ],
)
