"""What Streamlit itself takes for some charts and tables: the yardstick of the page benchmark."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

random = np.random.default_rng()
st.title("Bare page")
st.button("Again")
for _ in range(int(st.query_params["charts"])):
    st.plotly_chart(go.Figure(go.Bar(y=random.random(20))))
for _ in range(int(st.query_params["tables"])):
    st.dataframe(pd.DataFrame(random.random((40, 6))))
