// Correcting an action: it never flinches for long.
void main()
{
    void self = getlocalvar("self");
    if (getentityproperty(self, "animationid") == openborconstant("ANI_PAIN"))
    {
        setidle(self);
    }
}
